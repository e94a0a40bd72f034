// Short pauses of two kinds: a young collection, or a slice of a cycle over the old heap.
#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include <ftgc/policy.h>

#include "churn.h"
#include "incremental/budget.h"
#include "incremental/cycle.h"
#include "incremental/pace.h"

namespace ftgc::incremental {
namespace {

using namespace std::chrono_literals;

// Shares of the target. The rest is for stopping the threads, sampling the heap, and a second
// pause.
constexpr double search_share = 0.3;
constexpr double exact_share = 0.2;
constexpr double teardown_share = 0.5;  // which counts from the start of the pause

// The program gets this share between two pauses, or it would feel them as one. Stopped threads
// need more, since they must first wake.
constexpr double respite_share = 0.05;
constexpr double waking_share = 0.1;

// Shares of the garbage allowed: the growth that starts a cycle, and the pressure while it runs.
// The rest is for the nursery, and for the age of the figures.
constexpr double start_share = 0.55;
constexpr double running_share = 0.3;

class Incremental final : public Policy {
 public:
  explicit Incremental(Setup& setup)
      : target_(setup.duration({"target", 1ms, "The stall to stay under", 10us, 10s})),
        garbage_percent_(
            setup.real({"garbage", 50, "Most garbage, in percent of the live heap", 1})),
        scratch_(setup.scratch<uint8_t>()) {
    setup.avoid_huge_pages();
  }

  bool unfinished() const override { return cycle_ || cycle_wanted_; }

  Decision check(const Usage& usage) override {
    observe(usage);
    if (in_respite(usage)) return {.again_after_bytes = page_unit};

    // A backlog is worked off faster than it can grow.
    const size_t nursery = nursery_.size();
    const size_t spacing = usage.young_bytes > 2 * nursery ? nursery / 4 : nursery;
    const uint64_t since = now_ - last_young_;
    if (since >= spacing && (usage.young_bytes >= nursery || cycle_wanted_)) {
      // If it grows all the same, as many threads can make it, memory comes before the target.
      const bool losing = usage.young_bytes > std::max(backlog_, usage.min_growth / 2);
      young_stretch_ =
          std::clamp<size_t>(losing ? young_stretch_ * 2 : young_stretch_ / 2, 1, 1024);
      backlog_ = usage.young_bytes;
      return {young};
    }

    if (pace_)
      return pace_->behind() ? Decision{slice} : Decision{.again_after_bytes = 2 * page_unit};
    if (usage.has_grown(baseline_, usage.min_growth, start_share * garbage_percent_) ||
        has_churned(usage, young_work_)) {
      return {slice};
    }
    return {.again_after_bytes =
                std::max(spacing - std::min<uint64_t>(spacing, since), nursery / 8)};
  }

  void plan(Pause& pause) override {
    const double stretch = pace_ ? pace_->stretch() : 1;
    pause.limit_teardown(share(teardown_share * stretch));

    // A cycle leaves out the young, so they go first. They may own most of the growth.
    cycle_wanted_ = !cycle_ && (cycle_wanted_ || pause.cause() != young);
    is_young_ = pause.cause() == young || cycle_wanted_;
    try {
      proposed_ = is_young_ ? propose_young(pause) : advance_cycle(pause, stretch);
      if (cycle_wanted_ && next_young_ == 0) {
        cycle_.emplace(scratch_, pause.page_limit(), roots_);
        cycle_wanted_ = false;
      }
    } catch (...) {
      end_cycle();
      throw;
    }
  }

  void finished(const Collection& collection) override {
    respite_.reset();
    if (collection.generation == oldest_age) {
      end_cycle();
      baseline_ = unknown;
      return;
    }
    if (collection.policy.empty()) return;

    if (proposed_ != 0) {
      const PauseRecord& first = collection.pauses[0];
      (is_young_ ? nursery_ : portion_)
          .learn(proposed_, first.length - first.to_safepoint, target_ * exact_share);
    }
    if (is_young_) {
      last_young_ = now_;
      young_work_ += collection.examined_bytes;
      if (pace_) pace_->freed_young(collection.collected_bytes);
    } else if (cycle_) {
      survivors_ -= std::min(survivors_, collection.collected_bytes);
      if (!cycle_->done()) return;
      if (pace_) baseline_ = survivors_;
      end_cycle();
    }
  }

 private:
  static constexpr Label young = "nursery";
  static constexpr Label slice = "slice";
  static constexpr size_t unknown = SIZE_MAX;

  struct Respite {
    Clock::time_point ends;
    uint64_t began_at;
  };

  Clock::duration share(double fraction) const {
    return std::chrono::duration_cast<Clock::duration>(target_ * fraction);
  }

  // It begins at the first check, which follows the teardown. Far behind, it is cut to a few pages.
  bool in_respite(const Usage& usage) {
    if (!respite_) {
      respite_ = {Clock::now() + share(respite_share + (usage.threads > 1 ? waking_share : 0)),
                  now_};
    }
    const bool urgent = usage.young_bytes > 4 * nursery_.size() || (pace_ && pace_->far_behind());
    if (urgent && now_ - respite_->began_at >= 2 * page_unit * usage.threads) return false;
    return Clock::now() < respite_->ends;
  }

  void observe(const Usage& usage) {
    const uint64_t allocated = usage.allocated_bytes - std::exchange(now_, usage.allocated_bytes);
    if (baseline_ == unknown) baseline_ = usage.whole_baseline_bytes;
    baseline_ = std::min(baseline_, usage.live_bytes);
    if (pace_) {
      pace_->allocated(allocated);
    } else if (cycle_) {
      survivors_ = usage.live_bytes;
      const double garbage = static_cast<double>(baseline_) * garbage_percent_ / 100;
      const auto least = static_cast<double>(std::max(usage.min_growth / 2, 32 * page_unit));
      pace_.emplace(usage.live_bytes, std::max(running_share * garbage, least));
    }
  }

  // Returns the bytes. If the young are too many for one pause, the next goes on where this ends.
  size_t propose_young(Pause& pause) {
    const PageId from = std::exchange(next_young_, 0);
    size_t bytes = 0;
    for (auto page = pause.next_page(from, 0); page; page = pause.next_page(page->end, 0)) {
      if (bytes >= nursery_.size() * 3 / 2 * young_stretch_) {
        next_young_ = page->id;
        return bytes;
      }
      pause.propose_page(page->id, 0);
      bytes += page->young_bytes;
    }
    if (from == 0) pause.propose_generation(0);  // the same set, but the record says so
    return bytes;
  }

  size_t advance_cycle(Pause& pause, double stretch) {
    if (!cycle_) return 0;
    const Clock::duration time = share(search_share * stretch);
    const size_t quota = pace_ ? pace_->quota() : 0;
    Budget budget(std::max(pause.began() + time, Clock::now() + time / 4), quota);
    const size_t portion = std::max(portion_.size(), quota / Confirmation::work_per_object);
    const size_t proposed = cycle_->advance(pause, budget, portion);
    if (pace_) pace_->worked(budget.work());
    pause.count("work", static_cast<int64_t>(budget.work()));
    return proposed;
  }

  void end_cycle() {
    cycle_.reset();
    cycle_wanted_ = false;
    pace_.reset();
    young_work_ = 0;
  }

  Seconds target_;
  double garbage_percent_;
  Scratch<uint8_t> scratch_;

  uint64_t now_ = 0;
  std::optional<Respite> respite_;
  size_t baseline_ = unknown;  // the live heap, as far as is known

  Portion nursery_{4 * page_unit, 16 * page_unit, 256 * page_unit};  // in bytes
  uint64_t last_young_ = 0;
  PageId next_young_ = 0;
  size_t backlog_ = 0;  // the young bytes before the last young collection
  size_t young_stretch_ = 1;
  size_t young_work_ = 0;  // bytes examined since the last cycle

  bool cycle_wanted_ = false;
  std::vector<ObjectId> roots_;
  std::optional<Cycle> cycle_;
  std::optional<Pace> pace_;             // from the first check in a cycle
  Portion portion_{256, 2048, 1 << 24};  // in objects
  size_t survivors_ = 0;                 // the heap when the cycle began, less what it has freed

  bool is_young_ = false;  // the pause in progress
  size_t proposed_ = 0;
};

}  // namespace
}  // namespace ftgc::incremental

FTGC_PLUGIN(registry) {
  registry.add<ftgc::incremental::Incremental>(
      "incremental", "Short pauses towards a target, paced so that garbage stays bounded.");
}
