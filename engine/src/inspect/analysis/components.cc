#include "inspect/analysis/components.h"

#include <algorithm>
#include <utility>

#include <ftgc/heap_analysis.h>

#include "inspect/analysis/digraph.h"

namespace ftgc {

// Tarjan's algorithm.
detail::Components::Components(const HeapGraph& graph)
    : leader(graph.size(), no_node), on_cycle(graph.size()) {
  const Digraph holds(graph.size(), [&](auto add) {
    for_each_edge(graph, [&](NodeId source, const HeapEdge& edge) {
      if (edge.kind != EdgeKind::weak) add(source, edge.target);
      if (edge.kind == EdgeKind::ephemeron) add(edge.key, edge.target);
    });
  });

  std::vector<NodeId> number(graph.size(), no_node);
  std::vector<NodeId> lowest(graph.size());
  std::vector<NodeId> open;
  NodeId entered = 0;
  const auto enter = [&](NodeId source, NodeId target) {
    if (number[target] == no_node) {
      number[target] = lowest[target] = entered++;
      open.push_back(target);
      return true;
    }
    if (leader[target] == no_node) {
      lowest[source] = std::min(lowest[source], number[target]);
      on_cycle[target] = true;
    }
    return false;
  };
  const auto leave = [&](NodeId node, NodeId parent) {
    if (lowest[node] < number[node]) {
      lowest[parent] = std::min(lowest[parent], lowest[node]);
      on_cycle[node] = true;
      return;
    }
    while (leader[node] == no_node) {
      leader[open.back()] = node;
      order.push_back(open.back());
      open.pop_back();
    }
  };

  for (NodeId node = 0; node < graph.size(); ++node) {
    if (number[node] == no_node && enter(no_node, node)) walk(holds, node, enter, leave);
  }
  std::ranges::reverse(order);
}

std::vector<std::vector<NodeId>> find_cycles(const HeapGraph& graph) {
  const detail::Components components(graph);
  std::vector<std::pair<size_t, std::vector<NodeId>>> sized;
  NodeId leader = no_node;
  for (const NodeId node : components.order) {
    if (!components.on_cycle[node]) continue;
    if (std::exchange(leader, components.leader[node]) != components.leader[node]) {
      sized.emplace_back();
    }
    sized.back().first += graph.nodes[node].size;
    sized.back().second.push_back(node);
  }
  std::ranges::sort(sized, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first : a.second < b.second;
  });

  std::vector<std::vector<NodeId>> cycles;
  cycles.reserve(sized.size());
  for (auto& [bytes, members] : sized) cycles.push_back(std::move(members));
  return cycles;
}

}  // namespace ftgc
