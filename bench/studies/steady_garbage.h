// What does a policy cost a program that makes cyclic garbage steadily, beside a large live heap?
#pragma once

#include <algorithm>
#include <vector>

#include "bench/harness/threads.h"
#include "bench/studies/churner.h"
#include "bench/studies/live_heap.h"

namespace bench::studies {

struct SteadyGarbage {
  static Workload describe() {
    return {.name = "steady_garbage",
            .about = "Abandon rings, some young and some old, beside a live heap",
            .unit = "object",
            .threads = Threads::any,
            .parameters =
                {LiveHeap::size(), LiveHeap::shape(),
                 size_parameter("garbage", 1e7, Churner::objects_in_step, 1e11,
                                "Objects made in rings"),
                 real_parameter("turnover", 0, 0, 1e3, "Or so many times the live ones, if more"),
                 whole_parameter("ring", 8, 1, Churner::objects_in_step, "Objects in each ring"),
                 real_parameter("aged", 10, 0, 100, "Percent of rings that are held for a while"),
                 size_parameter("held", 1e5, 1, 1e8, "Objects in such rings at any time"),
                 whole_parameter("huge_ring", 0, 0, 1e8,
                                 "Objects in an old ring dropped at the start")},
            .figures = {"peak_garbage_percent", "young_stall_p50_us", "huge_ring_found"},
            .run = run};
  }

  static void run(Trial& trial) {
    const LiveHeap live(trial);
    const std::size_t huge_length = trial.whole("huge_ring");
    ftgc::Ref<Link> huge = huge_length > 0 ? make_ring(huge_length) : nullptr;
    const ftgc::Weak<Link> huge_watch(huge);
    ftgc::collect();  // The policy meets an old heap, not the debts of building it.

    huge.reset();
    Backlog::add(huge_length);
    const double objects =
        std::max(trial.real("garbage"), trial.real("turnover") * trial.real("live"));
    const std::size_t rings = static_cast<std::size_t>(objects) / trial.whole("ring");
    const ftgc::Hook watching = Churner::watch_young_collections();
    std::vector<Churner> churners(trial.threads());
    time_owner_or_threads<Ftgc>(trial, rings * trial.whole("ring"), [&](Seat seat) {
      churners[seat.index].run(trial, seat, seat.share_of(rings));
      return 0;
    });
    if (huge_length > 0) trial.report("huge_ring_found", huge_watch.expired() ? 1 : 0);

    std::size_t alive = live.objects();
    std::int64_t peak = 0;
    Histogram young_stalls;
    for (Churner& churner : churners) {
      alive += churner.release();
      peak = std::max(peak, churner.peak_backlog());
      young_stalls.merge(churner.young_stalls());
    }
    if (young_stalls.count() > 0) {
      trial.report("young_stall_p50_us", microseconds(young_stalls.percentile(50)));
    }
    trial.report("peak_garbage_percent",
                 100 * static_cast<double>(peak) / static_cast<double>(alive));
    ftgc::collect();
    live.expect_alone(trial);
  }
};

}  // namespace bench::studies
