// A snapshot, with what both the tables and the drawing need to know of it.
#pragma once

#include <ftgc/heap_analysis.h>

#include <utility>
#include <vector>

#include "bench/snapshot/snapshot.h"

namespace cli {

using ftgc::NodeId;

struct HeapAnalysis : bench::snapshot::Heap {
  explicit HeapAnalysis(Heap heap)
      : Heap(std::move(heap)), paths(graph), retained(ftgc::retained_sizes(graph)) {}

  ftgc::Paths paths;
  std::vector<std::size_t> retained;
};

}  // namespace cli
