// Copy a reference and drop the copy.
#pragma once

#include "bench/micro/repeat.h"
#include "bench/workloads/node.h"

namespace bench {

template <Counting R>
std::size_t copy_and_drop(const NodeRef<R>& node, std::size_t times) {
  return acquire_and_drop<R>(times, [&] { return node; });
}

template <Counting R>
void copy_on_other_threads(Trial& trial, const NodeRef<R>& node) {
  const std::size_t count_before = R::use_count(node);
  time_operations<R>(trial, [&](std::size_t times) { return copy_and_drop<R>(node, times); });
  Trial::expect("reference count", R::use_count(node), count_before);
}

template <Counting R>
struct CopyOwned {
  static Workload describe() {
    return repeated("copy_owned", "Copy and drop a reference to a node that this thread made",
                    "copy", 50e6, run);
  }

  static void run(Trial& trial) {
    time_operations<R>(trial,
                       [](std::size_t times) { return copy_and_drop<R>(make_node<R>(), times); });
    trial.expect_live_objects(0);
  }
};

template <Counting R>
struct CopyShared {
  static Workload describe() {
    return repeated("copy_shared", "Copy and drop a reference to one node that another thread made",
                    "copy", 5e6, run);
  }

  static void run(Trial& trial) {
    copy_on_other_threads<R>(trial, make_node<R>());
    trial.expect_live_objects(0);
  }
};

template <Immortalizing R>
struct CopyImmortal {
  static Workload describe() {
    return repeated("copy_immortal", "As copy_shared, once the node is immortal", "copy", 50e6,
                    run);
  }

  static void run(Trial& trial) {
    const auto node = make_node<R>();
    R::make_immortal(node);
    copy_on_other_threads<R>(trial, node);
  }
};

template <Deferring R>
struct CopyDeferred {
  static Workload describe() {
    return repeated("copy_deferred", "As copy_shared, once the node's counts are deferred", "copy",
                    10e6, run);
  }

  static void run(Trial& trial) {
    auto node = make_node<R>();
    R::defer_counts(node);
    copy_on_other_threads<R>(trial, node);
    node = {};
    R::collect();
    trial.expect_live_objects(0);
  }
};

}  // namespace bench
