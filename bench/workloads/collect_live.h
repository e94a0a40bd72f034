// Time full collections of a heap in which everything is alive.
#pragma once

#include <algorithm>
#include <random>

#include "bench/harness/trial.h"
#include "bench/workloads/tree.h"

namespace bench {

// An operation is one node in one collection.
template <Collecting R>
void collect_live(Trial& trial, std::size_t nodes, auto build) {
  constexpr int collections = 2;
  [[maybe_unused]] const typename R::NoCollect only_by_hand;
  {
    const Root<R, Node<R>> root(build());
    R::collect();  // Untimed: a running program's collector has seen its heap before.
    for (int i = 0; i < collections; ++i) trial.time(nodes, [] { R::collect(); });
    trial.expect_live_objects(nodes);
  }
  R::collect();
  trial.expect_live_objects(0);
}

// Neighbours in the tree are neighbours in memory: the collector's best case.
template <Collecting R>
void collect_tree(Trial& trial) {
  const std::size_t depth = tree_depth(trial.size());
  collect_live<R>(trial, tree_size(depth), [&] { return build_tree<R>(depth); });
}

// The left edges form one ring in random order, so any node reaches all. The right edges are
// random.
template <Runtime R>
NodeRef<R> build_random_graph(std::size_t size) {
  Vector<R, NodeRef<R>> nodes(size);
  std::ranges::generate(nodes, [] { return make_node<R>(); });

  std::mt19937_64 random;  // The default seed: every runtime gets the same graph.
  std::ranges::shuffle(nodes, random);
  std::uniform_int_distribution<std::size_t> any(0, size - 1);
  for (std::size_t i = 0; i < size; ++i) {
    nodes[i]->left = nodes[(i + 1) % size];
    nodes[i]->right = nodes[any(random)];
  }
  return nodes.front();
}

// Nearly every edge is a cache miss: the collector's worst case.
template <Collecting R>
void collect_graph(Trial& trial) {
  collect_live<R>(trial, trial.size(), [&] { return build_random_graph<R>(trial.size()); });
}

}  // namespace bench
