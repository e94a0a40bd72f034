#include "bench/snapshot/snapshot.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "bench/snapshot/document.h"
#include "bench/snapshot/errors.h"
#include "bench/snapshot/layout.h"

namespace bench::snapshot {
namespace {

// An edge names its target by the offset of that node's record in the flat array.
std::uint32_t node_at(std::uint64_t offset, std::size_t edge, const Layout& layout) {
  if (offset / layout.node_width >= layout.node_count) {
    throw inconsistent("edge ", edge, " points at offset ", offset, ", past the last of ",
                       layout.node_count, " nodes");
  }
  if (offset % layout.node_width != 0) {
    throw inconsistent("edge ", edge, " points at offset ", offset, ", in the middle of a node");
  }
  // The file is under 4 GiB, so it has fewer than 2^32 nodes.
  return static_cast<std::uint32_t>(offset / layout.node_width);
}

Graph parse(simdjson::padded_string text) {
  Document document(std::move(text));
  const Layout layout = parse_layout(document.object("snapshot"));
  const auto nodes =
      document.columns("nodes", layout.node_count, layout.node_width, {layout.edge_count_column});
  const auto edges = document.columns("edges", layout.edge_count, layout.edge_width,
                                      {layout.type_column, layout.to_node_column});
  const auto& types = edges[0];
  const auto& offsets = edges[1];

  // Edges lie in the order of the nodes that they leave.
  Graph graph;
  std::size_t edge = 0;
  for (const std::uint64_t degree : nodes[0]) {
    if (degree > layout.edge_count - edge) {
      throw inconsistent("node ", graph.nodes(), " claims ", degree, " edges, but only ",
                         layout.edge_count - edge, " are left");
    }
    for (const std::size_t end = edge + degree; edge < end; ++edge) {
      if (types[edge] >= layout.edge_types) {
        throw inconsistent("edge ", edge, " has type ", types[edge], ", but the header lists ",
                           layout.edge_types, " types");
      }
      const std::uint32_t target = node_at(offsets[edge], edge, layout);
      if (types[edge] != layout.weak_type) graph.targets.push_back(target);
    }
    graph.first_edge.push_back(graph.edges());
  }
  if (edge != layout.edge_count) {
    throw inconsistent("the nodes claim only ", edge, " of the ", layout.edge_count, " edges");
  }
  return graph;
}

}  // namespace

Graph parse_snapshot(std::string_view text) { return parse(text); }

Graph read_snapshot(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error == std::errc::not_supported) throw std::runtime_error("not a regular file");
  if (error) throw std::system_error(error, "cannot read it");
  if (size > simdjson::SIMDJSON_MAXSIZE_BYTES) {
    throw std::runtime_error(absl::StrCat("too large: ", size, " bytes, and the limit is 4 GiB"));
  }

  simdjson::padded_string text;
  if (simdjson::padded_string::load(file.string()).get(text) != simdjson::SUCCESS) {
    throw std::system_error(errno, std::generic_category(), "cannot read it");
  }
  return parse(std::move(text));
}

}  // namespace bench::snapshot
