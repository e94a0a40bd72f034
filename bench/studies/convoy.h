// How long does a thread that blocks wait to get back in, while other threads compute?
#pragma once

#include <absl/cleanup/cleanup.h>

#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/tree.h"

namespace bench::studies {

struct Convoy {
  static Workload describe() {
    return {.name = "convoy",
            .about = "One thread sleeps and wakes, while the given threads compute",
            .unit = "wake-up",
            .threads = Threads::any,
            .parameters = {size_parameter("wakes", 100, 1, 1e7, "Times that the thread wakes"),
                           whole_parameter("sleep_us", 200, 1, 1e6, "Microseconds of each sleep")},
            .figures = {"compute_ns_per_node"},
            .run = run};
  }

  static void run(Trial& trial) {
    std::latch computing(static_cast<std::ptrdiff_t>(trial.threads()));
    std::atomic<bool> done = false;
    std::atomic<std::size_t> nodes = 0;
    Histogram waits;

    const auto take_part = [&](Seat seat) {
      if (seat.index == 0) {
        const absl::Cleanup finish = [&] { done = true; };
        computing.wait();
        waits = sleep_and_wake(trial);
      } else {
        computing.count_down();
        nodes += compute_until(done);
      }
    };
    Period whole;
    trial.record(trial.whole("wakes"), [&] {
      const ftgc::Detached joining;
      whole = run_together(trial.threads() + 1, take_part);
      return whole;
    });

    trial.add_latencies(waits);
    trial.report("compute_ns_per_node", nanoseconds(whole.length()) / static_cast<double>(nodes));
    trial.expect_live_objects(0);
  }

 private:
  static Histogram sleep_and_wake(const Trial& trial) {
    const std::chrono::microseconds sleep(trial.whole("sleep_us"));
    Histogram waits;
    for (std::size_t left = trial.whole("wakes"); left > 0; --left) {
      std::this_thread::sleep_for(sleep);
      const auto woke = Clock::now();
      const ftgc::Attached attached;
      waits.record(Clock::now() - woke);
    }
    return waits;
  }

  static std::size_t compute_until(const std::atomic<bool>& done) {
    constexpr std::size_t depth = 6;
    const ftgc::Attached attached;
    std::size_t nodes = 0;
    do {
      Trial::expect("nodes of a tree", build_and_count<Ftgc>(depth), tree_size(depth));
      nodes += tree_size(depth);
    } while (!done.load(std::memory_order_relaxed));
    return nodes;
  }
};

}  // namespace bench::studies
