#include "bench/snapshot/graph.h"

#include <absl/strings/str_format.h>
#include <unistd.h>

#include <stdexcept>

namespace bench::snapshot {

std::vector<std::size_t> find_roots(const Graph& graph) {
  std::vector<std::size_t> roots;
  std::vector<bool> reached(graph.nodes());
  std::vector<std::size_t> pending;
  const auto reach = [&](std::size_t node) {
    if (reached[node]) return;
    reached[node] = true;
    pending.push_back(node);
  };

  for (std::size_t node = 0; node < graph.nodes(); ++node) {
    if (reached[node]) continue;
    roots.push_back(node);
    for (reach(node); !pending.empty();) {
      const std::size_t source = pending.back();
      pending.pop_back();
      for (const std::uint32_t target : graph.targets_of(source)) reach(target);
    }
  }
  return roots;
}

void refuse_if_too_large(const Graph& graph, std::size_t copies, std::size_t node_bytes,
                         std::size_t edge_bytes) {
  constexpr double gibibyte = 1 << 30;
  const double needed =
      static_cast<double>(graph.nodes() * node_bytes + graph.edges() * edge_bytes) *
      static_cast<double>(copies);
  const auto present = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (needed > present) {
    throw std::runtime_error(
        absl::StrFormat("too large: %d copies need about %.1f GiB, and this machine has %.1f GiB",
                        copies, needed / gibibyte, present / gibibyte));
  }
}

}  // namespace bench::snapshot
