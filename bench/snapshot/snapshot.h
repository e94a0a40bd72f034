// Reads V8 heap snapshots, as Node and Chrome write them.
#pragma once

#include <ftgc/heap_graph.h>

#include <filesystem>
#include <string_view>
#include <vector>

#include "bench/snapshot/graph.h"

namespace bench::snapshot {

// Both give every node, with its edges that are not weak. They throw a std::runtime_error that
// names the cause if the input is anything but one whole, consistent snapshot.
Graph read_snapshot(const std::filesystem::path& file);
Graph parse_snapshot(std::string_view text);

// A snapshot with its names, sizes and weak edges. The first node is held from outside.
struct Heap {
  ftgc::HeapGraph graph;
  std::vector<bool> synthetic;  // for each node: it groups roots, and is no object
};

// Throws likewise.
Heap read_heap(const std::filesystem::path& file);

}  // namespace bench::snapshot
