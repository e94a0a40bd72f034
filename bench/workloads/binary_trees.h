// binary-trees: build, count and drop trees of several depths while one tree stays alive.
#pragma once

#include "bench/harness/threads.h"
#include "bench/workloads/tree.h"

namespace bench {

// The size is that of the tree that stays. An operation is the life of one node of the others.
template <Runtime R>
void binary_trees(Trial& trial) {
  constexpr std::size_t shallowest = 4;
  const std::size_t deepest = tree_depth(trial.size());
  const auto trees_at = [&](std::size_t depth) {
    return std::size_t{1} << (deepest - depth + shallowest);
  };

  Trial::expect("nodes of the stretch tree", count_tree(build_tree<R>(deepest + 1).get()),
                tree_size(deepest + 1));
  const typename R::Root kept(build_tree<R>(deepest));

  std::size_t nodes = 0;
  for (std::size_t depth = shallowest; depth <= deepest; depth += 2) {
    nodes += trees_at(depth) * tree_size(depth);
  }
  const std::size_t counted = time_threads<R>(trial, nodes, [&](Seat seat) {
    std::size_t count = 0;
    for (std::size_t depth = shallowest; depth <= deepest; depth += 2) {
      for (std::size_t trees = seat.share_of(trees_at(depth)); trees > 0; --trees) {
        count += count_tree(build_tree<R>(depth).get());
      }
    }
    return count;
  });

  Trial::expect("nodes counted", counted, nodes);
  Trial::expect("nodes of the kept tree", count_tree(kept.get()), tree_size(deepest));
  trial.expect_live_nodes(tree_size(deepest));
}

}  // namespace bench
