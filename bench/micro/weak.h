// Upgrade a weak reference and drop the result.
#pragma once

#include "bench/micro/repeat.h"
#include "bench/workloads/node.h"

namespace bench {

template <Runtime R>
struct WeakOwned {
  static Workload describe() {
    return repeated("weak_owned", "Upgrade a weak reference to a node that this thread made",
                    "upgrade", 5e6, run);
  }

  static void run(Trial& trial) {
    time_operations<R>(trial, [](std::size_t times) {
      const auto node = make<R, WatchedNode<R>>();
      const Weak<R, WatchedNode<R>> weak(node);
      const std::size_t upgrades = acquire_and_drop<R>(times, [&] { return weak.lock(); });
      escape(node.get());
      return upgrades;
    });
    trial.expect_live_objects(0);
  }
};

template <Runtime R>
struct WeakShared {
  static Workload describe() {
    return repeated("weak_shared", "Upgrade one weak reference to a node that another thread made",
                    "upgrade", 3e6, run);
  }

  static void run(Trial& trial) {
    auto node = make<R, WatchedNode<R>>();
    const Weak<R, WatchedNode<R>> weak(node);
    time_operations<R>(trial, [&](std::size_t times) {
      return acquire_and_drop<R>(times, [&] { return weak.lock(); });
    });
    escape(node.get());
    node = {};
    if constexpr (Counting<R>) Trial::expect("the node died with its last reference", !weak.lock());
  }
};

}  // namespace bench
