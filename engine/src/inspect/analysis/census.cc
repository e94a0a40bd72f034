#include <algorithm>

#include <ftgc/heap_analysis.h>

namespace ftgc {

std::vector<TypeTotal> census(const HeapGraph& graph) {
  std::vector<TypeTotal> totals(graph.type_names.size());
  for (const HeapNode& node : graph.nodes) {
    TypeTotal& total = totals[node.type];
    if (total.objects++ == 0) total.type_name = graph.type_names[node.type];
    total.bytes += node.size;
  }
  std::erase_if(totals, [](const TypeTotal& total) { return total.objects == 0; });
  std::ranges::sort(totals, [](const TypeTotal& a, const TypeTotal& b) {
    return a.bytes != b.bytes ? a.bytes > b.bytes : a.type_name < b.type_name;
  });
  return totals;
}

}  // namespace ftgc
