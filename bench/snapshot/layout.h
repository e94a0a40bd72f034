// A snapshot stores nodes and edges as flat arrays of numbers. Its header says how many numbers
// make a record and what each means, and that changes between versions of V8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bench::snapshot {

struct Layout {
  std::size_t node_count;
  std::size_t node_width;
  std::size_t edge_count_column;

  std::size_t edge_count;
  std::size_t edge_width;
  std::size_t type_column;
  std::size_t to_node_column;

  std::size_t edge_types;
  std::optional<std::size_t> weak_type;
};

// What says which object a node is. A replay does without.
struct NodeLayout {
  std::size_t type_column;
  std::size_t name_column;
  std::size_t id_column;
  std::size_t size_column;
  std::vector<std::string> types;
};

// `header` is the JSON object under the key "snapshot".
Layout parse_layout(std::string_view header);
NodeLayout parse_node_layout(std::string_view header);

}  // namespace bench::snapshot
