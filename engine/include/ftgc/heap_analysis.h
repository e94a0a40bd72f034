#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <vector>

#include <ftgc/heap_graph.h>

// Questions about a HeapGraph. None stops a thread or recurses, and each takes about linear time.
namespace ftgc {

// Most bytes first.
std::vector<TypeTotal> census(const HeapGraph& graph);

// Each group of objects that all lead to one another, weak edges aside. Most bytes first.
std::vector<std::vector<NodeId>> find_cycles(const HeapGraph& graph);

// For each node, its own size and that of all that only it keeps alive.
std::vector<size_t> retained_sizes(const HeapGraph& graph);

// Why the first object of a path is alive.
enum class Reason : uint8_t {
  outside,  // a reference that no trace reports: on a stack, in a global, in a forgotten field
  immortal,
  frozen,    // it would take a collection to free it, and those leave it out
  queued,    // until its owner's next safepoint
  deferred,  // until the next collection
  cycle,     // likewise
  none,      // nothing keeps it, unless the one who asks does
};

// A shortest path to each node, from the roots that have the most lasting reason.
class Paths {
 public:
  explicit Paths(const HeapGraph& graph);

  // From a root to the node, both included.
  [[nodiscard]] std::vector<NodeId> to(NodeId node) const;

  // The one before it on that path, or `no_node` for a root.
  [[nodiscard]] NodeId parent(NodeId node) const noexcept { return parents_[node]; }
  [[nodiscard]] Reason reason(NodeId node) const noexcept { return reasons_[node]; }

  // Whether it would outlive a full collection.
  [[nodiscard]] bool reachable(NodeId node) const noexcept {
    return reason(node) <= Reason::frozen;
  }

  // The node that this edge of `source` makes a keeper of its target: the source, or an ephemeron's
  // key. It is `no_node` for a weak edge, and for one from garbage to what lives without it.
  [[nodiscard]] NodeId keeper(NodeId source, const HeapEdge& edge) const noexcept;

 private:
  class Search;

  std::vector<NodeId> parents_;
  std::vector<uint32_t> waves_;  // the later the wave that reached a node, the weaker its reason
  std::vector<Reason> reasons_;
};

// Writes the .heapsnapshot format, which Chrome DevTools, `ftgc heap` and `ftgc replay` read.
void write_snapshot(const HeapGraph& graph, std::ostream& out);

}  // namespace ftgc
