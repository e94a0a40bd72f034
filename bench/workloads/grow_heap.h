// Grow a live heap from nothing, and see what each node costs in resident memory.
#pragma once

#include "bench/harness/memory.h"
#include "bench/harness/trial.h"
#include "bench/workloads/tree.h"

namespace bench {

// Automatic collection stays on, so whatever the collector keeps for itself is counted too.
template <Runtime R>
void grow_heap(Trial& trial) {
  const std::size_t depth = tree_depth(trial.size());
  const std::size_t nodes = tree_size(depth);

  const Root<R, Node<R>> root(make_node<R>());
  const auto before = static_cast<double>(resident_bytes());
  trial.time(nodes, [&] {
    root->left = build_tree<R>(depth - 1);
    root->right = build_tree<R>(depth - 1);
  });
  const auto after = static_cast<double>(resident_bytes());
  trial.report("bytes_per_node", (after - before) / static_cast<double>(nodes));

  Trial::expect("nodes of the tree", count_tree(root.get()), nodes);
  trial.expect_live_objects(nodes);
}

}  // namespace bench
