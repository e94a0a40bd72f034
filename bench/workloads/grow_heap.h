// Grow a live heap from nothing, and see what each node costs in resident memory.
#pragma once

#include "bench/harness/memory.h"
#include "bench/harness/workload.h"
#include "bench/workloads/tree.h"

namespace bench {

// Automatic collection stays on, so whatever the collector keeps for itself is counted too.
template <Runtime R>
struct GrowHeap {
  static Workload describe() {
    return {.name = "grow_heap",
            .about = "Build a live tree, and see what a node costs in resident memory",
            .unit = "node",
            .parameters = {size_parameter("nodes", 4e6, 1, 1e9, "Nodes in the tree")},
            .figures = {"bytes_per_node"},
            .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t nodes = trial.whole("nodes");
    const Root<R, Node<R>> holder(make_node<R>());
    const auto before = static_cast<double>(resident_bytes());
    trial.time(nodes, [&] { holder->left = build_sized_tree<R>(nodes); });
    const auto after = static_cast<double>(resident_bytes());
    trial.report("bytes_per_node", (after - before) / static_cast<double>(nodes));

    Trial::expect("nodes of the tree", count_nodes(holder->left.get()), nodes);
    trial.expect_live_objects(nodes + 1);
  }
};

}  // namespace bench
