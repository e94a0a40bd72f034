#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <ftgc/heap_analysis.h>
#include <ftgc/heap_graph.h>
#include <ftgc/ref.h>

// Looking inside the heap, from any thread, while others run. Each call that reads the heap waits
// for a collection in progress and then stops the world once. So it can throw Stalled, and throws
// std::logic_error if it is called from the user code of a collection. It sees the objects between
// constructor and destructor, and among them garbage that no collection has found yet.
namespace ftgc {

struct WhyAlive {
  struct Step {
    std::string type_name;
    uintptr_t address = 0;
    bool through_ephemeron = false;  // the step before is its WeakKeyMap, or its key in one
  };

  Reason reason = Reason::none;  // of the first step
  std::vector<Step> path;        // ends with the object; empty for null

  // The reason, and a line for each step.
  [[nodiscard]] std::string to_string() const;
};

namespace detail {
NodeId find_node(const HeapGraph& graph, const Header* object) noexcept;
std::vector<Ref<Object>> referents(Header* object);
std::vector<Ref<Object>> referrers(Header* object);
size_t retained_size(Header* object);
WhyAlive why_alive(Header* const& reference);
}  // namespace detail

HeapGraph heap_graph();

// The object's place in a graph from `heap_graph()`, or `no_node`.
inline NodeId find_node(const HeapGraph& graph, const Object* object) noexcept {
  return detail::find_node(graph, detail::header_of(object));
}

std::vector<Ref<Object>> all_objects();

// What its trace reports, in that order and as often, without Weak fields and nulls.
template <class T>
std::vector<Ref<Object>> referents(const Ref<T>& object) {
  return detail::referents(detail::header_of(object));
}

// The objects that have it among their referents, each once.
template <class T>
std::vector<Ref<Object>> referrers(const Ref<T>& object) {
  return detail::referrers(detail::header_of(object));
}

// Most bytes first.
std::vector<TypeTotal> census();

// Its own size and that of all that only it keeps alive. For many objects, use `retained_sizes`.
template <class T>
size_t retained_size(const Ref<T>& object) {
  return detail::retained_size(detail::header_of(object));
}

// What keeps the object alive besides the argument itself. An argument that is a traced field does
// count, as the edge that it is.
template <class T>
WhyAlive why_alive(const Ref<T>& object) {
  return detail::why_alive(detail::Access::slot(object));
}

// Writes a .heapsnapshot. Throws std::system_error if it cannot, and leaves an earlier file whole.
void write_snapshot(const std::string& path);

}  // namespace ftgc
