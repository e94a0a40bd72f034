#include "experiments/cli/heap/command.h"

#include <algorithm>
#include <iostream>
#include <new>
#include <stdexcept>

#include "experiments/cli/files.h"
#include "experiments/cli/heap/drawing.h"
#include "experiments/cli/heap/summary.h"

namespace cli {
namespace {

HeapAnalysis analyse(const std::filesystem::path& file) {
  try {
    return HeapAnalysis(bench::snapshot::read_heap(file));
  } catch (const std::bad_alloc&) {
    throw std::runtime_error(file.string() + ": out of memory");
  } catch (const std::exception& error) {
    throw std::runtime_error(file.string() + ": " + error.what());
  }
}

NodeId node_with_id(const ftgc::HeapGraph& graph, std::uint64_t id) {
  const auto found = std::ranges::find(graph.nodes, id, &ftgc::HeapNode::address);
  if (found == graph.nodes.end()) {
    throw std::runtime_error("the snapshot has no object @" + std::to_string(id));
  }
  return static_cast<NodeId>(found - graph.nodes.begin());
}

}  // namespace

int HeapCommand::operator()() const {
  const std::string format = picture.empty() ? "" : picture_format(picture);
  const HeapAnalysis heap = analyse(file);
  const std::vector<NodeId> focus =
      object ? std::vector{node_with_id(heap.graph, *object)} : largest_retainers(heap, 1);
  std::cout << (object ? describe_object(heap, focus[0], top) : summarize(heap, top));

  if (picture.empty()) return 0;
  if (focus.empty()) throw std::runtime_error("the snapshot has no object to draw");
  write_file(picture, draw(heap, focus[0], limit, format));
  return 0;
}

}  // namespace cli
