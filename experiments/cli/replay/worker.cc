// replay-VARIANT FILE COPIES: rebuilds a snapshot's graph on the heap, collects it alive and dead,
// and prints a ReplayResult. Compiled once for each variant, and run by `ftgc replay`.
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <ftgc/ftgc.h>

#include <chrono>
#include <iostream>
#include <stdexcept>

#include "bench/harness/memory.h"
#include "bench/harness/trial.h"
#include "bench/larger/replica.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/snapshot/snapshot.h"
#include "experiments/cli/replay/result.h"

namespace cli {
namespace {

using bench::nanoseconds;
using bench::time_of;
using bench::Trial;
using bench::snapshot::Graph;

ReplayResult replay(const Graph& graph, std::size_t copies) {
  const ftgc::Attached attached;
  ftgc::disable();  // Each death must be the doing of the step that is credited with it.

  ReplayResult result{.variant = std::string(ftgc::variant), .copies = copies};
  bench::larger::Replica<bench::Ftgc> replica(graph, copies);
  result.build_ns = nanoseconds(time_of([&] { result.edges = replica.build(); }));
  result.objects = replica.objects();

  ftgc::Collection live;
  result.live_collection_ns = nanoseconds(time_of([&] { live = ftgc::collect(); }));
  result.live_pause_ns = nanoseconds(live.pause);
  Trial::expect("objects collected while all were held", live.collected, 0);
  Trial::expect("live objects", ftgc::stats().live_objects, result.objects);

  result.drop_ns = nanoseconds(time_of([&] { replica.drop_handles(); }));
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
