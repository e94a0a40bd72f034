// A snapshot stores nodes and edges as flat arrays of numbers. Its header says how many numbers
// make a record and what each means, and that changes between versions of V8.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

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

// `header` is the JSON object under the key "snapshot".
Layout parse_layout(std::string_view header);

}  // namespace bench::snapshot
