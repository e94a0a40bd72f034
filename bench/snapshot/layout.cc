#include "bench/snapshot/layout.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

#include "bench/snapshot/errors.h"

namespace bench::snapshot {
namespace {

using nlohmann::json;

const json& member(const json& header, const std::string& path, json::value_t type) {
  const json::json_pointer pointer(path);
  if (!header.contains(pointer)) throw foreign("it has no snapshot", path);
  const json& value = header.at(pointer);
  if (value.type() != type) {
    throw foreign("snapshot", path, " is not ",
                  type == json::value_t::array ? "an array" : "a count");
  }
  return value;
}

std::optional<std::size_t> position(const json& names, const char* name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

std::size_t column(const json& fields, const char* record, const char* name) {
  if (const auto found = position(fields, name)) return *found;
  throw foreign("snapshot/meta/", record, "_fields does not list \"", name, "\"");
}

json parse(std::string_view header) {
  json root = json::parse(header, nullptr, /*allow_exceptions=*/false);
  if (!root.is_object()) throw foreign("its \"snapshot\" is not a well-formed object");
  return root;
}

}  // namespace

Layout parse_layout(std::string_view header) {
  const json root = parse(header);
  const auto array = [&](const std::string& path) -> const json& {
    return member(root, path, json::value_t::array);
  };
  const auto count = [&](const std::string& path) {
    return member(root, path, json::value_t::number_unsigned).get<std::size_t>();
  };

  const json& node_fields = array("/meta/node_fields");
  const json& edge_fields = array("/meta/edge_fields");
  const std::size_t type_column = column(edge_fields, "edge", "type");
  const json& type_names = array(absl::StrCat("/meta/edge_types/", type_column));
  return {
      .node_count = count("/node_count"),
      .node_width = node_fields.size(),
      .edge_count_column = column(node_fields, "node", "edge_count"),
      .edge_count = count("/edge_count"),
      .edge_width = edge_fields.size(),
      .type_column = type_column,
      .to_node_column = column(edge_fields, "edge", "to_node"),
      .edge_types = type_names.size(),
      .weak_type = position(type_names, "weak"),
  };
}

NodeLayout parse_node_layout(std::string_view header) {
  const json root = parse(header);
  const json& fields = member(root, "/meta/node_fields", json::value_t::array);
  NodeLayout layout{.type_column = column(fields, "node", "type"),
                    .name_column = column(fields, "node", "name"),
                    .id_column = column(fields, "node", "id"),
                    .size_column = column(fields, "node", "self_size"),
                    .types = {}};
  const std::string path = absl::StrCat("/meta/node_types/", layout.type_column);
  for (const json& name : member(root, path, json::value_t::array)) {
    if (!name.is_string()) throw foreign("snapshot", path, " is not a list of names");
    layout.types.push_back(name.get<std::string>());
  }
  return layout;
}

}  // namespace bench::snapshot
