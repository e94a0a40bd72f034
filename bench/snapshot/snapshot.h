// Reads V8 heap snapshots, as Node and Chrome write them.
#pragma once

#include <filesystem>
#include <string_view>

#include "bench/snapshot/graph.h"

namespace bench::snapshot {

// Both give every node, with its edges that are not weak. They throw a std::runtime_error that
// names the cause if the input is anything but one whole, consistent snapshot.
Graph read_snapshot(const std::filesystem::path& file);
Graph parse_snapshot(std::string_view text);

}  // namespace bench::snapshot
