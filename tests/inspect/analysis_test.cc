// The analyses against their definitions, on random graphs.
#include <random>
#include <set>

#include "support/support.h"

namespace ftgc::test {
namespace {

HeapGraph random_graph(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](NodeId bound) { return static_cast<NodeId>(random() % bound); };
  const NodeId size = 1 + below(24);
  HeapGraph graph;
  graph.type_names = {"T"};
  for (NodeId node = 0; node < size; ++node) {
    graph.nodes.push_back({.size = size_t{1} << node, .outside = node == 0 || below(12) == 0});
    for (NodeId edges = below(4); edges > 0; --edges) {
      graph.edges.push_back(
          {.target = below(size), .kind = below(6) == 0 ? EdgeKind::weak : EdgeKind::strong});
    }
    graph.first_edge.push_back(graph.edges.size());
  }
  return graph;
}

// For each node, the fewest strong edges from a start, not passing `removed`; or -1.
std::vector<int> distances(const HeapGraph& graph, std::vector<NodeId> queue, NodeId removed) {
  std::vector<int> distance(graph.size(), -1);
  std::erase(queue, removed);
  for (const NodeId start : queue) distance[start] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const HeapEdge& edge : graph.edges_of(queue[next])) {
      if (edge.kind == EdgeKind::weak || edge.target == removed || distance[edge.target] >= 0)
        continue;
      distance[edge.target] = distance[queue[next]] + 1;
      queue.push_back(edge.target);
    }
  }
  return distance;
}

TEST(Analysis, PathsAreShortestAndRetainedSizeIsWhatRemovalFrees) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const HeapGraph graph = random_graph(seed);
    std::vector<NodeId> roots;
    for (NodeId node = 0; node < graph.size(); ++node) {
      if (graph.nodes[node].outside > 0) roots.push_back(node);
    }
    const std::vector<int> with = distances(graph, roots, no_node);
    const Paths paths(graph);
    const std::vector<size_t> retained = retained_sizes(graph);

    for (NodeId node = 0; node < graph.size(); ++node) {
      ASSERT_EQ(paths.reachable(node), with[node] >= 0) << "seed " << seed;
      if (with[node] < 0) continue;
      ASSERT_EQ(std::ssize(paths.to(node)), with[node] + 1) << "seed " << seed;
      const std::vector<int> without = distances(graph, roots, node);
      size_t freed = 0;
      for (NodeId other = 0; other < graph.size(); ++other) {
        if (with[other] >= 0 && without[other] < 0) freed += graph.nodes[other].size;
      }
      ASSERT_EQ(retained[node], freed) << "seed " << seed;
    }
  }
}

TEST(Analysis, ACycleHasThoseThatLeadToOneAnother) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const HeapGraph graph = random_graph(seed);
    std::vector<std::vector<int>> onward;
    for (NodeId node = 0; node < graph.size(); ++node) {
      std::vector<NodeId> targets;
      for (const HeapEdge& edge : graph.edges_of(node)) {
        if (edge.kind == EdgeKind::strong) targets.push_back(edge.target);
      }
      onward.push_back(distances(graph, targets, no_node));
    }

    // Sizes are powers of two, so a sum names a set.
    std::set<size_t, std::greater<>> expected;
    for (NodeId a = 0; a < graph.size(); ++a) {
      size_t group = 0;
      for (NodeId b = 0; b < graph.size(); ++b) {
        if (onward[a][b] >= 0 && onward[b][a] >= 0) group += graph.nodes[b].size;
      }
      if (group != 0) expected.insert(group);
    }
    std::vector<size_t> found;
    for (const std::vector<NodeId>& cycle : find_cycles(graph)) {
      found.push_back(0);
      for (const NodeId node : cycle) found.back() += graph.nodes[node].size;
    }
    ASSERT_TRUE(std::ranges::equal(found, expected)) << "seed " << seed;
  }
}

using AnalysisOfTheHeap = HeapTest;

TEST_F(AnalysisOfTheHeap, ForetellsWhatACollectionLeaves) {
  using Map = WeakKeyMap<Bag, Bag>;
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    auto bags = make_many<Bag>(16);
    const auto any = [&] { return bags[random() % bags.size()]; };
    for (int edge = 0; edge < 14; ++edge) any()->items.emplace_back(any());
    for (const Ref<Map>& map : make_many<Map>(3)) {
      any()->items.emplace_back(map);
      for (int entry = 0; entry < 4; ++entry) map->set(any(), any());
    }
    bags.resize(3);

    const HeapGraph before = heap_graph();
    const Paths paths(before);
    const std::vector<size_t> retained = retained_sizes(before);
    collect();
    std::set<uintptr_t> left;
    for (const HeapNode& node : heap_graph().nodes) left.insert(node.address);
    for (NodeId node = 0; node < before.size(); ++node) {
      ASSERT_EQ(paths.reachable(node), left.contains(before.nodes[node].address))
          << "seed " << seed;
      ASSERT_GE(retained[node], before.nodes[node].size) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace ftgc::test
