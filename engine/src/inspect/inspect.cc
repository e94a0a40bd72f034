#include <algorithm>

#include <ftgc/inspect.h>
#include <ftgc/size.h>

#include "collector/dispatch.h"
#include "inspect/copy.h"
#include "inspect/graph.h"

namespace ftgc {
namespace detail {
namespace {

// Counts what `find` lists while the world is still stopped, so that none of it can die first.
std::vector<Ref<Object>> take_references(const char* name,
                                         absl::FunctionRef<void(std::vector<Header*>&)> find) {
  std::vector<Ref<Object>> references;
  with_world_stopped(name, [&] {
    std::vector<Header*> found;
    find(found);
    references.reserve(found.size());
    for (Header* object : found) references.push_back(ref(object_at<Object>(object)));
  });
  return references;
}

}  // namespace

std::vector<Ref<Object>> referents(Header* object) {
  if (object == nullptr) return {};
  return take_references("referents()", [&](std::vector<Header*>& found) {
    for_each_edge(object, [&](const RawEdge& edge) {
      if (edge.kind != EdgeKind::weak) found.push_back(edge.target);
    });
  });
}

std::vector<Ref<Object>> referrers(Header* object) {
  if (object == nullptr) return {};
  return take_references("referrers()", [&](std::vector<Header*>& found) {
    for_each_edge(nullptr, [&](const RawEdge& edge) {
      if (edge.kind != EdgeKind::weak && edge.target == object) found.push_back(edge.source);
    });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
  });
}

size_t retained_size(Header* object) {
  if (object == nullptr) return 0;
  const HeapGraph graph = take_graph("retained_size()");
  const NodeId node = find_node(graph, object);
  return node != no_node ? retained_sizes(graph)[node] : size_of(object);
}

}  // namespace detail

HeapGraph heap_graph() { return detail::take_graph("heap_graph()"); }

std::vector<Ref<Object>> all_objects() {
  return detail::take_references("all_objects()", [](std::vector<detail::Header*>& found) {
    detail::for_each_object([&](detail::Header* object) { found.push_back(object); });
  });
}

std::vector<TypeTotal> census() {
  HeapGraph graph;
  detail::with_world_stopped("census()", [&] { graph = detail::copy_objects(); });
  return census(graph);
}

}  // namespace ftgc
