// Time full collections of a heap in which everything is cyclic garbage.
#pragma once

#include <utility>

#include "bench/harness/trial.h"

namespace bench {

// Makes a doubly linked ring and drops it.
template <Runtime R>
void abandon_ring(std::size_t length) {
  const auto first = make_node<R>();
  auto last = first;
  for (std::size_t i = 1; i < length; ++i) {
    Node<R>* previous = last.get();
    last = make_node<R>(std::move(last), {});
    previous->right = last;
  }
  last->right = first;
  first->left = std::move(last);
}

// An operation is one node found, torn down and freed.
template <Collecting R>
void collect_rings(Trial& trial) {
  constexpr int collections = 2;
  constexpr std::size_t length = 21;  // as in pyperformance's gc_collect
  const std::size_t rings = trial.size() / length;

  [[maybe_unused]] const typename R::NoCollect only_by_hand;
  for (int i = 0; i < collections; ++i) {
    for (std::size_t ring = 0; ring < rings; ++ring) abandon_ring<R>(length);
    trial.expect_live_objects(rings * length);
    trial.time(rings * length, [] { R::collect(); });
    trial.expect_live_objects(0);
  }
}

}  // namespace bench
