// An object dominates those to which every path from a root leads through it. This is the simple
// form of the algorithm of Lengauer and Tarjan (1979), which takes O(edges * log nodes).
#include <algorithm>
#include <numeric>
#include <utility>

#include <ftgc/heap_analysis.h>

#include "inspect/analysis/digraph.h"

namespace ftgc {
namespace {

using detail::Digraph;

// The depth-first tree. From here on a node goes by its number in preorder, and the root is 0.
struct Tree {
  Tree(const Digraph& graph, NodeId root) : number(graph.size(), no_node) {
    const auto enter = [&](NodeId source, NodeId target) {
      if (number[target] != no_node) return false;
      number[target] = static_cast<NodeId>(node.size());
      node.push_back(target);
      parent.push_back(number[source]);
      return true;
    };
    enter(root, root);
    detail::walk(graph, root, enter, [](NodeId /*node*/, NodeId /*parent*/) {});
  }

  std::vector<NodeId> number;
  std::vector<NodeId> node;
  std::vector<NodeId> parent;
};

// The part of the tree that has been dealt with, with its paths compressed.
class Forest {
 public:
  explicit Forest(NodeId size) : semi(size), ancestor_(size, no_node) {
    std::iota(semi.begin(), semi.end(), 0);
    best_ = semi;
  }

  void link(NodeId parent, NodeId child) { ancestor_[child] = parent; }

  // The node with the least semidominator between this one and its root, the root aside.
  NodeId least_above(NodeId node) {
    if (ancestor_[node] == no_node) return node;
    for (NodeId at = node; ancestor_[ancestor_[at]] != no_node; at = ancestor_[at]) {
      path_.push_back(at);
    }
    for (; !path_.empty(); path_.pop_back()) {
      const NodeId at = path_.back();
      const NodeId above = ancestor_[at];
      if (semi[best_[above]] < semi[best_[at]]) best_[at] = best_[above];
      ancestor_[at] = ancestor_[above];
    }
    return best_[node];
  }

  std::vector<NodeId> semi;

 private:
  std::vector<NodeId> ancestor_;
  std::vector<NodeId> best_;
  std::vector<NodeId> path_;
};

std::vector<NodeId> immediate_dominators(const Digraph& graph, const Tree& tree) {
  const NodeId size = graph.size();
  const Digraph predecessors(size, [&](auto add) {
    for (NodeId source = 0; source < size; ++source) {
      for (const NodeId target : graph[source]) add(tree.number[target], tree.number[source]);
    }
  });

  Forest forest(size);
  std::vector<NodeId> dominator(size);
  std::vector<NodeId> first_waiting(size, no_node);  // by semidominator
  std::vector<NodeId> next_waiting(size);
  for (NodeId node = size - 1; node != 0; --node) {
    NodeId& semi = forest.semi[node];
    for (const NodeId source : predecessors[node]) {
      semi = std::min(semi, forest.semi[forest.least_above(source)]);
    }
    next_waiting[node] = std::exchange(first_waiting[semi], node);

    const NodeId parent = tree.parent[node];
    forest.link(parent, node);
    for (NodeId& at = first_waiting[parent]; at != no_node; at = next_waiting[at]) {
      const NodeId least = forest.least_above(at);
      dominator[at] = forest.semi[least] < forest.semi[at] ? least : parent;
    }
  }
  for (NodeId node = 1; node < size; ++node) {
    if (dominator[node] != forest.semi[node]) dominator[node] = dominator[dominator[node]];
  }
  return dominator;
}

}  // namespace

std::vector<size_t> retained_sizes(const HeapGraph& graph) {
  const Paths paths(graph);
  const NodeId root = graph.size();  // stands above the real ones
  const Digraph keeps(size_t{root} + 1, [&](auto add) {
    for (NodeId node = 0; node < root; ++node) {
      if (paths.parent(node) == no_node) add(root, node);
    }
    detail::for_each_edge(graph, [&](NodeId source, const HeapEdge& edge) {
      if (const NodeId keeper = paths.keeper(source, edge); keeper != no_node) {
        add(keeper, edge.target);
      }
    });
  });
  const Tree tree(keeps, root);
  const std::vector<NodeId> dominator = immediate_dominators(keeps, tree);

  std::vector<size_t> sizes(keeps.size());
  for (NodeId number = root; number != 0; --number) {
    const NodeId node = tree.node[number];
    sizes[node] += graph.nodes[node].size;
    sizes[tree.node[dominator[number]]] += sizes[node];
  }
  sizes.pop_back();
  return sizes;
}

}  // namespace ftgc
