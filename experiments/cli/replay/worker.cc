// replay-VARIANT FILE COPIES: rebuilds a snapshot's graph on the heap, collects it alive and dead,
// and prints a ReplayResult. Compiled once for each variant, and run by `ftgc replay`.
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/strip.h>
#include <ftgc/ftgc.h>
#include <unistd.h>

#include <chrono>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "bench/harness/memory.h"
#include "bench/harness/trial.h"
#include "bench/snapshot/snapshot.h"
#include "experiments/cli/replay/result.h"

namespace cli {
namespace {

using bench::nanoseconds;
using bench::time_of;
using bench::Trial;
using bench::snapshot::Graph;

struct Vertex : ftgc::Object {
  std::vector<ftgc::Ref<Vertex>> edges;
  void trace(ftgc::Tracer& visit) { visit(edges); }
};

using Handles = std::vector<ftgc::Ref<Vertex>>;

// Where memory is overcommitted, running out gets the process killed with no message at all.
void refuse_if_too_large(const Graph& graph, std::size_t copies) {
  constexpr double gibibyte = 1 << 30;
  constexpr std::size_t edge_bytes = sizeof(ftgc::Ref<Vertex>);
  constexpr std::size_t node_bytes = sizeof(Vertex) + edge_bytes + 16;  // a handle, malloc's share
  const double needed =
      static_cast<double>(graph.nodes() * node_bytes + graph.edges() * edge_bytes) *
      static_cast<double>(copies);
  const auto present = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (needed > present) {
    throw std::runtime_error(absl::StrFormat(
        "too large: with --copies %d it needs about %.1f GiB, and this machine has %.1f GiB",
        copies, needed / gibibyte, present / gibibyte));
  }
}

// Adds one copy of the graph. Gives the number of edges built.
std::size_t build(const Graph& graph, Handles& handles) {
  const std::size_t first = handles.size();
  for (std::size_t node = 0; node < graph.nodes(); ++node) handles.push_back(ftgc::make<Vertex>());

  std::size_t built = 0;
  for (std::size_t node = 0; node < graph.nodes(); ++node) {
    const auto targets = graph.targets_of(node);
    auto& edges = handles[first + node]->edges;
    edges.reserve(targets.size());
    for (const std::uint32_t target : targets) edges.push_back(handles[first + target]);
    built += edges.size();
  }
  return built;
}

ReplayResult replay(const Graph& graph, std::size_t copies) {
  refuse_if_too_large(graph, copies);
  const ftgc::Attached attached;
  ftgc::disable();  // Each death must be the doing of the step that is credited with it.

  ReplayResult result{.variant = std::string(ftgc::variant), .copies = copies};
  Handles handles;
  handles.reserve(graph.nodes() * copies);
  result.build_ns = nanoseconds(time_of([&] {
    for (std::size_t copy = 0; copy < copies; ++copy) result.edges += build(graph, handles);
  }));
  result.objects = handles.size();

  ftgc::Collection live;
  result.live_collection_ns = nanoseconds(time_of([&] { live = ftgc::collect(); }));
  result.live_pause_ns = nanoseconds(live.pause);
  Trial::expect("objects collected while all were held", live.collected, 0);
  Trial::expect("live objects", ftgc::stats().live_objects, result.objects);

  result.drop_ns = nanoseconds(time_of([&] { handles.clear(); }));
  result.freed_by_count = result.objects - ftgc::stats().live_objects;

  ftgc::Collection garbage;
  result.garbage_collection_ns = nanoseconds(time_of([&] { garbage = ftgc::collect(); }));
  result.garbage_pause_ns = nanoseconds(garbage.pause);
  result.collected = garbage.collected;
  Trial::expect("objects freed by count or collected", result.freed_by_count + result.collected,
                result.objects);
  Trial::expect("objects left", ftgc::stats().live_objects, 0);

  result.peak_bytes = bench::peak_resident_bytes();
  return result;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  std::size_t copies = 0;
  if (argc != 3 || !absl::SimpleAtoi(argv[2], &copies)) {
    std::cerr << "This program is a part of `ftgc replay`. Run that instead.\n";
    return 2;
  }
  try {
    std::cout << nlohmann::json(cli::replay(bench::snapshot::read_snapshot(argv[1]), copies))
              << '\n';
    return 0;
  } catch (const std::bad_alloc&) {
    std::cerr << "ftgc: " << argv[1] << ": out of memory, or over FTGC_HEAP_LIMIT\n";
  } catch (const std::exception& error) {
    // The engine's own messages carry the prefix already.
    std::cerr << "ftgc: " << argv[1] << ": " << absl::StripPrefix(error.what(), "ftgc: ") << '\n';
  }
  return 1;
}
