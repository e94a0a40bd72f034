// Make and drop cycles of two nodes over a live heap, leaving them to automatic collection.
#pragma once

#include <benchmark/benchmark.h>

#include "bench/harness/threads.h"
#include "bench/workloads/tree.h"

namespace bench {

// The size is the number of nodes in cycles, and the live heap is an eighth of that.
template <Collecting R>
void short_cycles(Trial& trial) {
  const std::size_t cycles = trial.size() / 2;
  const std::size_t live_depth = tree_depth(trial.size() / 8);
  const Root<R, Node<R>> live(build_tree<R>(live_depth));

  const std::size_t closed = time_threads<R>(trial, 2 * cycles, [&](Seat seat) {
    std::size_t count = 0;
    for (std::size_t remaining = seat.share_of(cycles); remaining > 0; --remaining) {
      const auto first = make_node<R>();
      Node<R>* node = first.get();
      node->left = make_node<R>(first, {});
      benchmark::DoNotOptimize(node);
      if (node->left->left.get() == node) ++count;
    }
    return count;
  });

  Trial::expect("cycles closed", closed, cycles);
  R::collect();
  Trial::expect("nodes of the live tree", count_tree(live.get()), tree_size(live_depth));
  trial.expect_live_objects(tree_size(live_depth));
}

}  // namespace bench
