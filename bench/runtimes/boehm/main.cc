// The worker for the Boehm-Demers-Weiser collector.
#include <string>

#include "bench/harness/driver.h"
#include "bench/harness/pauses.h"
#include "bench/runtimes/boehm/adapter.h"
#include "bench/suites/suites.h"

namespace bench {
namespace {

// Left alone, it would collect a small heap every few hundred KiB.
constexpr std::size_t least_between_collections = std::size_t{4} << 20;

PauseLog& pauses() {
  static PauseLog log;
  return log;
}

// Called with the collector's lock held.
void on_event(GC_EventType event) {
  static Pause pause;
  const Clock::time_point now = Clock::now();
  if (event == GC_EVENT_PRE_STOP_WORLD) {
    pause.period.begin = now;
  } else if (event == GC_EVENT_POST_STOP_WORLD) {
    pause.to_safepoint = now - pause.period.begin;
  } else if (event == GC_EVENT_POST_START_WORLD) {
    pause.period.end = now;
    pauses().add(pause);
  }
}

std::string configuration() {
  const unsigned version = GC_get_version();
  return "Boehm " + std::to_string(version >> 16) + "." + std::to_string(version >> 8 & 0xff) +
         "." + std::to_string(version & 0xff) + ", marking on " +
         std::to_string(GC_get_parallel() + 1) +
         " threads, without interior pointers, with free lists in line, and with at least 4 MiB "
         "between collections. Its map is tbb::concurrent_hash_map.";
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  GC_set_all_interior_pointers(0);  // which would add a byte, and so a granule, to a node
  GC_set_min_bytes_allocd(least_between_collections);
  GC_INIT();
  GC_allow_register_threads();  // also starts the marking threads
  const Probes probes{.pauses = &pauses()};
  GC_set_on_collection_event(on_event);
  [[maybe_unused]] const Boehm::Attached attached;
  return drive({.runtime = std::string(Boehm::name),
                .configuration = configuration(),
                .probes = probes,
                .workloads = portable_suites()},
               {argv, argv + argc});
}
