#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include <ftgc/heap_graph.h>

namespace ftgc::detail {

// A list of values for each node, all in one array.
template <class Value>
class Rows {
 public:
  // `list(add)` calls `add(node, value)` for each. It runs twice.
  template <class List>
  Rows(size_t nodes, List list) : first_(nodes + 2) {
    list([&](NodeId node, const Value& /*value*/) { ++first_[size_t{node} + 2]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    values_.resize(first_.back());
    list([&](NodeId node, const Value& value) { values_[first_[size_t{node} + 1]++] = value; });
    first_.pop_back();
  }

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(first_.size() - 1); }

  std::span<const Value> operator[](NodeId node) const {
    return std::span(values_).subspan(first_[node], first_[node + 1] - first_[node]);
  }

 private:
  std::vector<size_t> first_;
  std::vector<Value> values_;
};

using Digraph = Rows<NodeId>;

// Calls `visit(source, edge)`.
template <class Visit>
void for_each_edge(const HeapGraph& graph, Visit visit) {
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const HeapEdge& edge : graph.edges_of(node)) visit(node, edge);
  }
}

// Depth first from a node that has been entered. `enter(source, target)` is called for each edge,
// and says whether to follow it. `leave(node, parent)` gets `no_node` for the parent of the start.
template <class Enter, class Leave>
void walk(const Digraph& graph, NodeId start, Enter enter, Leave leave) {
  struct Frame {
    NodeId node;
    size_t next;
  };
  std::vector<Frame> stack = {{start, 0}};
  while (!stack.empty()) {
    const NodeId node = stack.back().node;
    if (stack.back().next < graph[node].size()) {
      const NodeId target = graph[node][stack.back().next++];
      if (enter(node, target)) stack.push_back({target, 0});
    } else {
      stack.pop_back();
      leave(node, stack.empty() ? no_node : stack.back().node);
    }
  }
}

}  // namespace ftgc::detail
