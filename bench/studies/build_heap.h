// Is building a live heap linear? Every collection on the way is wasted work.
#pragma once

#include <optional>

#include "bench/studies/live_heap.h"

namespace bench::studies {

struct BuildHeap {
  static Workload describe() {
    return {.name = "build_heap",
            .about = "Build a live heap, and count what automatic collections examine meanwhile",
            .unit = "object",
            .parameters = {LiveHeap::size(), LiveHeap::shape()},
            .figures = {"examined_per_op"},
            .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t examined_before = ftgc::stats().examined;
    std::optional<LiveHeap> heap;
    trial.time(trial.whole("live"), [&] { heap.emplace(trial); });
    const auto examined = static_cast<double>(ftgc::stats().examined - examined_before);
    trial.report("examined_per_op", examined / trial.real("live"));
    if (heap) heap->expect_alone(trial);
  }
};

}  // namespace bench::studies
