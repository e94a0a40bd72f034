#include "bench/snapshot/snapshot.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include "bench/snapshot/document.h"
#include "bench/snapshot/errors.h"
#include "bench/snapshot/layout.h"
#include "bench/snapshot/nodes.h"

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

// Calls `add(target, is_weak)` for each edge of a node, and then `end_node()`.
void read_edges(Document& document, const Layout& layout, auto add, auto end_node) {
  const auto nodes =
      document.columns("nodes", layout.node_count, layout.node_width, {layout.edge_count_column});
  const auto edges = document.columns("edges", layout.edge_count, layout.edge_width,
                                      {layout.type_column, layout.to_node_column});
  const auto& types = edges[0];
  const auto& offsets = edges[1];

  // Edges lie in the order of the nodes that they leave.
  std::size_t edge = 0;
  for (std::size_t node = 0; const std::uint64_t degree : nodes[0]) {
    if (degree > layout.edge_count - edge) {
      throw inconsistent("node ", node, " claims ", degree, " edges, but only ",
                         layout.edge_count - edge, " are left");
    }
    for (const std::size_t end = edge + degree; edge < end; ++edge) {
      if (types[edge] >= layout.edge_types) {
        throw inconsistent("edge ", edge, " has type ", types[edge], ", but the header lists ",
                           layout.edge_types, " types");
      }
      add(node_at(offsets[edge], edge, layout), types[edge] == layout.weak_type);
    }
    end_node();
    ++node;
  }
  if (edge != layout.edge_count) {
    throw inconsistent("the nodes claim only ", edge, " of the ", layout.edge_count, " edges");
  }
}

Graph parse(simdjson::padded_string text) {
  Document document(std::move(text));
  Graph graph;
  const auto add = [&](std::uint32_t target, bool is_weak) {
    if (!is_weak) graph.targets.push_back(target);
  };
  read_edges(document, parse_layout(document.object("snapshot")), add,
             [&] { graph.first_edge.push_back(graph.edges()); });
  return graph;
}

simdjson::padded_string load(const std::filesystem::path& file) {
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
  return text;
}

}  // namespace

Graph parse_snapshot(std::string_view text) { return parse(text); }

Graph read_snapshot(const std::filesystem::path& file) { return parse(load(file)); }

Heap read_heap(const std::filesystem::path& file) {
  Document document(load(file));
  const Layout layout = parse_layout(document.object("snapshot"));
  Heap heap = read_nodes(document, layout);
  ftgc::HeapGraph& graph = heap.graph;
  const auto add = [&](std::uint32_t target, bool is_weak) {
    graph.edges.push_back(
        {.target = target, .kind = is_weak ? ftgc::EdgeKind::weak : ftgc::EdgeKind::strong});
  };
  read_edges(document, layout, add, [&] { graph.first_edge.push_back(graph.edges.size()); });
  return heap;
}

}  // namespace bench::snapshot
