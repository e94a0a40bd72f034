// What does a policy cost a program that makes cyclic garbage steadily, beside a large live heap?
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "bench/harness/threads.h"
#include "bench/studies/garbage.h"
#include "bench/studies/live_heap.h"

namespace bench::studies {

// One thread's part. It makes rings in steps of equal work.
class alignas(64) Churner {
 public:
  // Long enough that a page fault does not make a stall, which would thin out the real ones.
  static constexpr std::size_t objects_in_step = 1024;

  void run(const Trial& trial, Seat seat, std::size_t rings) {
    const std::size_t length = trial.whole("ring");
    const double aged_share = trial.real("aged") / 100;
    Random random = trial.random(1 + seat.index);
    held_.resize(std::max<std::size_t>(seat.share_of(trial.whole("held")) / length, 1));

    for (std::size_t aged = 0; rings > 0; seat.lap()) {
      const std::size_t count = std::min(rings, objects_in_step / length);
      rings -= count;
      std::size_t abandoned = 0;
      for (std::size_t made = 0; made < count; ++made) {
        auto ring = make_ring(length);
        if (random.chance(aged_share)) ring.swap(held_[aged++ % held_.size()]);
        if (ring) abandoned += length;
      }
      peak_backlog_ = std::max(peak_backlog_, Backlog::add(abandoned));
    }
  }

  // Gives how many objects were still held, each in a whole ring.
  std::size_t release() {
    std::size_t objects = 0;
    for (const auto& first : std::exchange(held_, {})) {
      for (const Link* link = first.get(); link != nullptr;) {
        Trial::expect("a held ring is whole", link->next && link->next->previous.get() == link);
        ++objects;
        link = link->next == first ? nullptr : link->next.get();
      }
    }
    Backlog::add(objects);
    return objects;
  }

  std::int64_t peak_backlog() const { return peak_backlog_; }

 private:
  std::vector<ftgc::Ref<Link>> held_;  // a queue: each aged ring takes the place of the oldest
  std::int64_t peak_backlog_ = 0;
};

struct SteadyGarbage {
  static Workload describe() {
    return {.name = "steady_garbage",
            .about = "Abandon rings, some young and some old, beside a live heap",
            .unit = "object",
            .threads = Threads::any,
            .parameters = {LiveHeap::size(), LiveHeap::shape(),
                           size_parameter("garbage", 1e7, Churner::objects_in_step, 1e11,
                                          "Objects made in rings"),
                           whole_parameter("ring", 8, 1, Churner::objects_in_step,
                                           "Objects in each ring"),
                           real_parameter("aged", 10, 0, 100,
                                          "Percent of rings that are held for a while"),
                           size_parameter("held", 1e5, 1, 1e8, "Objects in such rings at any time"),
                           whole_parameter("huge_ring", 0, 0, 1e8,
                                           "Objects in an old ring dropped at the start")},
            .figures = {"peak_garbage_percent", "huge_ring_found"},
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
    const std::size_t rings = trial.whole("garbage") / trial.whole("ring");
    std::vector<Churner> churners(trial.threads());
    time_owner_or_threads<Ftgc>(trial, rings * trial.whole("ring"), [&](Seat seat) {
      churners[seat.index].run(trial, seat, seat.share_of(rings));
      return 0;
    });
    if (huge_length > 0) trial.report("huge_ring_found", huge_watch.expired() ? 1 : 0);

    std::size_t alive = live.objects();
    std::int64_t peak = 0;
    for (Churner& churner : churners) {
      alive += churner.release();
      peak = std::max(peak, churner.peak_backlog());
    }
    trial.report("peak_garbage_percent",
                 100 * static_cast<double>(peak) / static_cast<double>(alive));
    ftgc::collect();
    live.expect_alone(trial);
  }
};

}  // namespace bench::studies
