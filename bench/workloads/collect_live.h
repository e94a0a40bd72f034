// Time full collections of a heap in which everything is alive.
#pragma once

#include "bench/harness/workload.h"
#include "bench/workloads/graph.h"
#include "bench/workloads/tree.h"

namespace bench {

inline Parameter collections_parameter(double standard) {
  return whole_parameter("collections", standard, 1, 1e6, "Collections that are timed");
}

// `count` walks what `build` made, and must find the `operations` that one collection stands for.
template <Collecting R, class T>
void collect_live(Trial& trial, std::size_t objects, std::size_t operations, auto build,
                  std::size_t (*count)(const T*)) {
  [[maybe_unused]] const typename R::NoCollect only_by_hand;
  {
    const Root<R, T> root(build());
    R::collect();  // Untimed: a running program's collector has seen its heap before.
    for (std::size_t left = trial.whole("collections"); left > 0; --left) {
      trial.time(operations, [] { R::collect(); });
    }
    Trial::expect("what survived", count(root.get()), operations);
    trial.expect_live_objects(objects);
  }
  R::collect();
  trial.expect_live_objects(0);
}

// Neighbours in the tree are neighbours in memory: the collector's best case.
template <Collecting R>
struct CollectTree {
  static Workload describe() {
    return {.name = "collect_tree",
            .about = "Full collections of a live tree",
            .unit = "node",
            .parameters = {size_parameter("nodes", 4e6, 1, 1e9, "Nodes in the tree"),
                           collections_parameter(2)},
            .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t nodes = trial.whole("nodes");
    collect_live<R>(
        trial, nodes, nodes, [&] { return build_sized_tree<R>(nodes); }, count_nodes<Node<R>>);
  }
};

// Nearly every edge is a cache miss: the collector's worst case.
template <Collecting R>
struct CollectGraph {
  static Workload describe() {
    return {.name = "collect_graph",
            .about = "Full collections of a live random graph",
            .unit = "node",
            .parameters = {size_parameter("nodes", 3e6, 1, 1e9, "Nodes in the graph"),
                           collections_parameter(2)},
            .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t nodes = trial.whole("nodes");
    collect_live<R>(
        trial, nodes, nodes, [&] { return build_random_graph<R>(nodes, trial.random()); },
        ring_length<R>);
  }
};

}  // namespace bench
