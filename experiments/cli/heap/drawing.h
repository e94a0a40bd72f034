// A part of a heap as a Graphviz picture.
#pragma once

#include <filesystem>
#include <string>

#include "experiments/cli/heap/analysis.h"

namespace cli {

// "dot", "svg", "png" or "pdf", by the extension. Throws for any other.
std::string picture_format(const std::filesystem::path& picture);

// Up to `limit` objects: the focus, the end of its shortest path, and the nearest that it leads to.
// Any format but "dot" needs Graphviz.
std::string draw(const HeapAnalysis& heap, NodeId focus, std::size_t limit,
                 const std::string& format);

}  // namespace cli
