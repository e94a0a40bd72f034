// Copy a reference and drop the copy.
#pragma once

#include "bench/harness/threads.h"
#include "bench/micro/repeat.h"

namespace bench {

template <Counting R>
std::size_t copy_and_drop(const NodeRef<R>& node, std::size_t times) {
  return acquire_and_drop<R>(times, [&] { return node; });
}

// Each thread copies a reference to a node of its own.
template <Counting R>
void copy_owned(Trial& trial) {
  const std::size_t copies = time_threads<R>(trial, trial.size(), [&](Seat seat) {
    return copy_and_drop<R>(make_node<R>(), seat.share_of(trial.size()));
  });
  Trial::expect("copies", copies, trial.size());
  trial.expect_live_objects(0);
}

template <Counting R>
void copy_on_other_threads(Trial& trial, const NodeRef<R>& node) {
  const std::size_t count_before = R::use_count(node);
  const std::size_t copies = time_threads<R>(trial, trial.size(), [&](Seat seat) {
    return copy_and_drop<R>(node, seat.share_of(trial.size()));
  });
  Trial::expect("copies", copies, trial.size());
  Trial::expect("reference count", R::use_count(node), count_before);
}

// All threads copy a reference to one node, which none of them made.
template <Counting R>
void copy_shared(Trial& trial) {
  copy_on_other_threads<R>(trial, make_node<R>());
  trial.expect_live_objects(0);
}

// The same, once that node is immortal.
template <Immortalizing R>
void copy_immortal(Trial& trial) {
  const auto node = make_node<R>();
  R::make_immortal(node);
  copy_on_other_threads<R>(trial, node);
}

// The same, once that node's counts are deferred.
template <Deferring R>
void copy_deferred(Trial& trial) {
  auto node = make_node<R>();
  R::defer_counts(node);
  copy_on_other_threads<R>(trial, node);
  node = {};
  R::collect();
  trial.expect_live_objects(0);
}

}  // namespace bench
