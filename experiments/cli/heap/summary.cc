#include "experiments/cli/heap/summary.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <map>

#include "experiments/cli/heap/names.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

using ftgc::HeapGraph;
using ftgc::TypeTotal;
using std::to_string;

std::string section(const std::string& title, const Table& table, std::size_t left_columns,
                    std::size_t all_rows) {
  const std::size_t shown = table.size() - 1;
  if (shown == 0) return absl::StrCat("\n", title, ": none\n");
  return absl::StrCat("\n", title, "\n", render(table, left_columns),
                      shown < all_rows ? absl::StrCat("and ", all_rows - shown, " more\n") : "");
}

std::string census_section(const HeapAnalysis& heap, std::size_t top) {
  HeapGraph objects{.type_names = heap.graph.type_names};
  std::size_t bytes = 0;
  for (NodeId node = 0; node < heap.graph.size(); ++node) {
    if (heap.synthetic[node]) continue;
    objects.nodes.push_back(heap.graph.nodes[node]);
    bytes += heap.graph.nodes[node].size;
  }
  const std::vector<TypeTotal> totals = ftgc::census(objects);
  Table table = {{"type", "objects", "bytes"}};
  for (const TypeTotal& total : std::span(totals).first(std::min(top, totals.size()))) {
    table.push_back(
        {shown_name(total.type_name), to_string(total.objects), to_string(total.bytes)});
  }
  return absl::StrCat(counted(objects.size(), "object"), " of ", counted(totals.size(), "type"),
                      ", ", counted(bytes, "byte"), "\n",
                      section("Census", table, 1, totals.size()));
}

std::string retainers_section(const HeapAnalysis& heap, std::size_t top) {
  Table table = {{"object", "held by", "own bytes", "retained bytes"}};
  for (const NodeId node : largest_retainers(heap, top)) {
    const NodeId parent = heap.paths.parent(node);
    table.push_back({name_and_id(heap.graph, node),
                     parent != ftgc::no_node ? name_and_id(heap.graph, parent) : "",
                     to_string(heap.graph.nodes[node].size), to_string(heap.retained[node])});
  }
  return section("Largest retainers", table, 2, 0);
}

std::vector<std::string> cycle_row(const HeapGraph& graph, const std::vector<NodeId>& cycle) {
  constexpr std::size_t most_types = 3;
  std::map<std::uint32_t, std::size_t> by_type;
  std::size_t bytes = 0;
  for (const NodeId node : cycle) {
    ++by_type[graph.nodes[node].type];
    bytes += graph.nodes[node].size;
  }
  std::vector<std::pair<std::uint32_t, std::size_t>> types(by_type.begin(), by_type.end());
  std::ranges::sort(types, [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  });

  std::vector<std::string> parts;
  for (const auto& [type, count] : std::span(types).first(std::min(most_types, types.size()))) {
    parts.push_back(absl::StrCat(count, " ", shown_name(graph.type_names[type])));
  }
  if (types.size() > most_types) parts.emplace_back("…");
  return {name_and_id(graph, cycle.front()), absl::StrJoin(parts, ", "), to_string(cycle.size()),
          to_string(bytes)};
}

std::string cycles_section(const HeapGraph& graph, std::size_t top) {
  const std::vector<std::vector<NodeId>> cycles = ftgc::find_cycles(graph);
  Table table = {{"through", "made of", "objects", "bytes"}};
  for (const auto& cycle : std::span(cycles).first(std::min(top, cycles.size()))) {
    table.push_back(cycle_row(graph, cycle));
  }
  return section("Cycles", table, 2, cycles.size());
}

}  // namespace

std::vector<NodeId> largest_retainers(const HeapAnalysis& heap, std::size_t top) {
  std::vector<NodeId> heads;
  for (NodeId node = 0; node < heap.graph.size(); ++node) {
    const NodeId parent = heap.paths.parent(node);
    const bool inner = parent != ftgc::no_node && !heap.synthetic[parent] &&
                       heap.graph.nodes[parent].type == heap.graph.nodes[node].type &&
                       heap.retained[parent] >= heap.retained[node];
    if (!heap.synthetic[node] && !inner) heads.push_back(node);
  }
  std::vector<NodeId> largest(std::min(top, heads.size()));
  std::ranges::partial_sort_copy(heads, largest, [&](NodeId a, NodeId b) {
    return heap.retained[a] != heap.retained[b] ? heap.retained[a] > heap.retained[b] : a < b;
  });
  return largest;
}

std::string summarize(const HeapAnalysis& heap, std::size_t top) {
  return census_section(heap, top) + retainers_section(heap, top) + cycles_section(heap.graph, top);
}

std::string describe_object(const HeapAnalysis& heap, NodeId node, std::size_t top) {
  std::string text = absl::StrCat(name_and_id(heap.graph, node), " has ",
                                  counted(heap.graph.nodes[node].size, "byte"), " and retains ",
                                  heap.retained[node], ". Its shortest path:\n");
  const std::vector<NodeId> path = heap.paths.to(node);
  for (std::size_t step = 0; step < path.size(); ++step) {
    if (step == top && path.size() > 2 * top) {
      absl::StrAppend(&text, "  -> ", counted(path.size() - 2 * top, "other"), "\n");
      step = path.size() - top;
    }
    absl::StrAppend(&text, step == 0 ? "" : "  -> ", name_and_id(heap.graph, path[step]), "\n");
  }
  return text;
}

}  // namespace cli
