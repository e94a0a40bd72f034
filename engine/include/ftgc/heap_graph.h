#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// A heap as a plain value: it holds no reference, and needs no engine. `heap_graph()` in
// ftgc/inspect.h makes one, and ftgc/heap_analysis.h answers questions about it.
namespace ftgc {

using NodeId = uint32_t;  // an index into HeapGraph::nodes
inline constexpr NodeId no_node = UINT32_MAX;

struct HeapNode {
  uintptr_t address = 0;  // of the Object base; or the id, if it was read from a snapshot
  size_t size = 0;        // as `size_of` gives it
  int64_t local = 0;      // these two and `owner` as `counts` gives them
  int64_t shared = 0;
  int64_t outside = 0;  // references that no trace reports, not counting a queue's
  uint32_t owner = 0;
  uint32_t type = 0;  // an index into HeapGraph::type_names
  uint8_t age = 0;
  bool immortal = false;
  bool frozen = false;
  bool deferred = false;
  bool queued = false;
};

enum class EdgeKind : uint8_t {
  strong,
  weak,       // a visited Weak, or from a weak container to an object that it watches
  ephemeron,  // from a WeakKeyMap to a value, which it keeps only while the key is reachable too
};

struct HeapEdge {
  NodeId target = no_node;
  NodeId key = no_node;  // of an ephemeron
  EdgeKind kind = EdgeKind::strong;
};

struct HeapGraph {
  std::vector<std::string> type_names;
  std::vector<HeapNode> nodes;           // by rising address, if it is a copy of the heap
  std::vector<HeapEdge> edges;           // by source; a node's fields in the order of its trace
  std::vector<size_t> first_edge = {0};  // for each node, and one past the last

  [[nodiscard]] NodeId size() const noexcept { return static_cast<NodeId>(nodes.size()); }

  [[nodiscard]] std::span<const HeapEdge> edges_of(NodeId node) const noexcept {
    return std::span(edges).subspan(first_edge[node], first_edge[node + 1] - first_edge[node]);
  }

  [[nodiscard]] const std::string& type_name(NodeId node) const noexcept {
    return type_names[nodes[node].type];
  }
};

struct TypeTotal {
  std::string type_name;
  size_t objects = 0;
  size_t bytes = 0;
};

}  // namespace ftgc
