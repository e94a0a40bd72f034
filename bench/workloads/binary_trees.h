// binary-trees: build, count and drop trees of several depths while one tree stays alive.
#pragma once

#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/workloads/tree.h"

namespace bench {

template <Runtime R>
struct BinaryTrees {
  static constexpr std::size_t shallowest = 4;

  static Workload describe() {
    return {
        .name = "binary_trees",
        .about = "binary-trees: build, count and drop trees beside one that stays alive",
        .unit = "node",
        .threads = Threads::any,
        .parameters = {depth_parameter("depth", 16, shallowest, 26,
                                       "Depth of the tree that stays; the standard run has 21")},
        .run = run};
  }

  static constexpr std::size_t trees_at(std::size_t depth, std::size_t deepest) {
    return std::size_t{1} << (deepest - depth + shallowest);
  }
  static_assert(tree_size(22) == 8'388'607 && trees_at(4, 21) * tree_size(4) == 65'011'712 &&
                tree_size(21) == 4'194'303);

  static void run(Trial& trial) {
    const std::size_t deepest = trial.whole("depth");
    Trial::expect("nodes of the stretch tree", build_and_count<R>(deepest + 1),
                  tree_size(deepest + 1));
    const Root<R, Node<R>> kept(build_tree<R>(deepest));

    std::size_t nodes = 0;
    for (std::size_t depth = shallowest; depth <= deepest; depth += 2) {
      nodes += trees_at(depth, deepest) * tree_size(depth);
    }
    const std::size_t counted = time_threads<R>(trial, nodes, [&](Seat seat) {
      std::size_t count = 0;
      for (std::size_t depth = shallowest; depth <= deepest; depth += 2) {
        for (std::size_t trees = seat.share_of(trees_at(depth, deepest)); trees > 0; --trees) {
          count += build_and_count<R>(depth);
        }
      }
      return count;
    });

    Trial::expect("nodes counted", counted, nodes);
    Trial::expect("nodes of the kept tree", count_tree(kept.get()), tree_size(deepest));
    trial.expect_live_objects(tree_size(deepest));
  }
};

}  // namespace bench
