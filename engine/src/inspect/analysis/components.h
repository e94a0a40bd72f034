#pragma once

#include <vector>

#include <ftgc/heap_graph.h>

namespace ftgc::detail {

// The strongly connected components. An ephemeron counts as an edge from its map and from its key.
struct Components {
  explicit Components(const HeapGraph& graph);

  std::vector<NodeId> order;   // all nodes, by component; no edge leads to an earlier component
  std::vector<NodeId> leader;  // for each node, one node of its component
  std::vector<bool> on_cycle;
};

}  // namespace ftgc::detail
