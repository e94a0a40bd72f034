// The text that `ftgc heap` prints.
#pragma once

#include <string>
#include <vector>

#include "experiments/cli/heap/analysis.h"

namespace cli {

// Most bytes first. A list or a tree shows as its head: an object that one of its own type holds,
// and that retains no more than that one does, is left out.
std::vector<NodeId> largest_retainers(const HeapAnalysis& heap, std::size_t top);

// The census, the largest retainers and the cycles, with up to `top` rows each.
std::string summarize(const HeapAnalysis& heap, std::size_t top);

// One object's sizes and its shortest path, of which up to `top` steps show at each end.
std::string describe_object(const HeapAnalysis& heap, NodeId node, std::size_t top);

}  // namespace cli
