#include "bench/snapshot/nodes.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "bench/snapshot/errors.h"

namespace bench::snapshot {
namespace {

// V8 names these nodes by their class. It names the others by their text, or by their function.
bool is_named_by_class(const std::string& type) {
  return type == "object" || type == "native" || type == "synthetic";
}

}  // namespace

Heap read_nodes(Document& document, const Layout& layout) {
  const NodeLayout fields = parse_node_layout(document.object("snapshot"));
  const auto columns = document.columns(
      "nodes", layout.node_count, layout.node_width,
      {fields.type_column, fields.name_column, fields.id_column, fields.size_column});
  const auto& types = columns[0];
  const auto& names = columns[1];
  const auto& ids = columns[2];
  const auto& sizes = columns[3];

  std::vector<std::uint64_t> classes;
  for (std::size_t node = 0; node < layout.node_count; ++node) {
    if (types[node] >= fields.types.size()) {
      throw inconsistent("node ", node, " has type ", types[node], ", but the header lists ",
                         fields.types.size(), " types");
    }
    if (is_named_by_class(fields.types[types[node]])) classes.push_back(names[node]);
  }
  std::ranges::sort(classes);
  classes.erase(std::ranges::unique(classes).begin(), classes.end());
  const std::vector<std::string> class_names = document.strings(classes);

  Heap heap;
  absl::flat_hash_map<std::string, std::uint32_t> numbers;
  const auto number_of = [&](const std::string& name) {
    const auto [entry, added] =
        numbers.try_emplace(name, static_cast<std::uint32_t>(numbers.size()));
    if (added) heap.graph.type_names.push_back(name);
    return entry->second;
  };
  const auto class_name = [&](std::uint64_t name) -> const std::string& {
    return class_names[static_cast<std::size_t>(std::ranges::lower_bound(classes, name) -
                                                classes.begin())];
  };

  heap.graph.nodes.reserve(layout.node_count);
  std::uint64_t total = 0;
  for (std::size_t node = 0; node < layout.node_count; ++node) {
    if (__builtin_add_overflow(total, sizes[node], &total)) {
      throw inconsistent("the sizes up to node ", node, " come to more than 2^64 bytes");
    }
    const std::string& type = fields.types[types[node]];
    heap.graph.nodes.push_back({.address = ids[node],
                                .size = sizes[node],
                                .outside = node == 0 ? 1 : 0,
                                .type = is_named_by_class(type) ? number_of(class_name(names[node]))
                                                                : number_of('(' + type + ')')});
    heap.synthetic.push_back(type == "synthetic");
  }
  return heap;
}

}  // namespace bench::snapshot
