#include "inspect/graph.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include <ftgc/inspect.h>

#include "collector/dispatch.h"
#include "inspect/copy.h"

namespace ftgc::detail {
namespace {

// Turns addresses into nodes, sorts the edges by source, and lets each explain one reference.
void link(HeapGraph& graph, const std::deque<RawEdge>& edges) {
  std::vector<NodeId> sources;
  sources.reserve(edges.size());
  graph.first_edge.assign(graph.nodes.size() + 1, 0);
  const Header* last = nullptr;
  for (const RawEdge& edge : edges) {
    sources.push_back(edge.source == last ? sources.back() : find_node(graph, edge.source));
    last = edge.source;
    ++graph.first_edge[sources.back() + 1];
  }
  std::partial_sum(graph.first_edge.begin(), graph.first_edge.end(), graph.first_edge.begin());

  graph.edges.resize(edges.size());
  std::vector<size_t> next = graph.first_edge;
  for (auto source = sources.begin(); const RawEdge& raw : edges) {
    HeapEdge& edge = graph.edges[next[*source++]++];
    edge = {.target = find_node(graph, raw.target), .kind = raw.kind};
    if (raw.kind == EdgeKind::ephemeron) {
      edge.key = find_node(graph, static_cast<const Header*>(raw.via));
    }
    HeapNode& target = graph.nodes[edge.target];
    if (raw.kind != EdgeKind::weak && !target.immortal) --target.outside;
  }
}

}  // namespace

NodeId find_node(const HeapGraph& graph, const Header* object) noexcept {
  const auto address = reinterpret_cast<uintptr_t>(object);
  const auto found = std::ranges::lower_bound(graph.nodes, address, {}, &HeapNode::address);
  if (found == graph.nodes.end() || found->address != address) return no_node;
  return static_cast<NodeId>(found - graph.nodes.begin());
}

HeapGraph take_graph(const char* name, Header* const* discounted) {
  HeapGraph graph;
  std::deque<RawEdge> edges;
  NodeId held = no_node;
  const auto* field = static_cast<const void*>(discounted);
  with_world_stopped(name, [&] {
    graph = copy_objects();
    if (discounted != nullptr) held = find_node(graph, *discounted);
    for_each_edge(nullptr, [&](const RawEdge& edge) {
      if (edge.kind == EdgeKind::strong && edge.via == field) held = no_node;
      edges.push_back(edge);
    });
  });
  link(graph, edges);
  if (held != no_node && !graph.nodes[held].immortal) --graph.nodes[held].outside;
  return graph;
}

}  // namespace ftgc::detail
