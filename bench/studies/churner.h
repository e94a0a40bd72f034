// One thread's part in steady_garbage: it makes rings in steps of equal work, and times each step.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "bench/harness/threads.h"
#include "bench/studies/garbage.h"

namespace bench::studies {

class alignas(64) Churner {
 public:
  // Long enough that a page fault does not make a stall, which would thin out the real ones.
  static constexpr std::size_t objects_in_step = 1024;

  // While the hook lasts, a step in which its thread collected the young is noted apart.
  [[nodiscard]] static ftgc::Hook watch_young_collections() {
    return ftgc::after_collection([](const ftgc::Collection& record) {
      if (!record.skipped && record.generation == 0) collected_young = true;
    });
  }

  void run(const Trial& trial, Seat seat, std::size_t rings) {
    const std::size_t length = trial.whole("ring");
    const double aged_share = trial.real("aged") / 100;
    Random random = trial.random(1 + seat.index);
    held_.resize(std::max<std::size_t>(seat.share_of(trial.whole("held")) / length, 1));

    std::size_t aged = 0;
    for (auto began = Clock::now(); rings > 0;) {
      const std::size_t count = std::min(rings, objects_in_step / length);
      rings -= count;
      std::size_t abandoned = 0;
      for (std::size_t made = 0; made < count; ++made) {
        auto ring = make_ring(length);
        if (random.chance(aged_share)) ring.swap(held_[aged++ % held_.size()]);
        if (ring) abandoned += length;
      }
      peak_backlog_ = std::max(peak_backlog_, Backlog::add(abandoned));

      const auto now = Clock::now();
      seat.laps->lap(now);
      if (std::exchange(collected_young, false)) young_stalls_.record(now - began);
      began = now;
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
  const Histogram& young_stalls() const { return young_stalls_; }

 private:
  static inline thread_local bool collected_young = false;

  std::vector<ftgc::Ref<Link>> held_;  // a queue: each aged ring takes the place of the oldest
  std::int64_t peak_backlog_ = 0;
  Histogram young_stalls_;
};

}  // namespace bench::studies
