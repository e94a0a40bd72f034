// The shape of a heap: which object points at which.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bench::snapshot {

// Compressed sparse rows. Nodes are numbered from 0, and may have loops and parallel edges.
struct Graph {
  std::vector<std::size_t> first_edge = {0};  // for each node, and one past the last
  std::vector<std::uint32_t> targets;

  std::size_t nodes() const { return first_edge.size() - 1; }
  std::size_t edges() const { return targets.size(); }

  std::span<const std::uint32_t> targets_of(std::size_t node) const {
    return std::span(targets).subspan(first_edge[node], first_edge[node + 1] - first_edge[node]);
  }
};

// Nodes that together reach all: in order, each node that those before it do not reach.
std::vector<std::size_t> find_roots(const Graph& graph);

// Throws a std::runtime_error if so many copies could not fit in this machine's memory. Where
// memory is overcommitted, running out gets the process killed with no message at all.
void refuse_if_too_large(const Graph& graph, std::size_t copies, std::size_t node_bytes,
                         std::size_t edge_bytes);

}  // namespace bench::snapshot
