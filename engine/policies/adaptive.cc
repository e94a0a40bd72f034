// Collects the young while that pays, and the whole heap when it has grown.
//
// A nursery that fits the cache frees short-lived cycles with no look at the old heap. Where little
// of it is garbage, examining it is waste, so the policy then samples it ever more rarely.
#include <algorithm>

#include <ftgc/policy.h>

#include "churn.h"

namespace ftgc {
namespace {

class Adaptive final : public Policy {
 public:
  explicit Adaptive(Setup& setup)
      : nursery_(setup.bytes({"nursery", 1 << 20, "Young bytes for each attached thread", page_unit,
                              size_t{1} << 40})) {}

  Decision check(const Usage& usage) override {
    now_ = usage.allocated_bytes;
    least_live_ = std::min(least_live_, usage.live_bytes);
    if (usage.has_grown(usage.whole_baseline_bytes)) return {"growth"};
    if (has_churned(usage, young_work_)) return {"churn"};

    const size_t nursery = nursery_ * std::max<size_t>(usage.threads, 1);
    const uint64_t due = last_young_ + nursery * (1 + rest_);
    if (now_ < due) return {.again_after_bytes = due - now_};
    // Garbage would show as growth, so a heap that stays level needs no sample.
    if (resting_ && usage.live_bytes - least_live_ < nursery) return {};
    if (usage.young_bytes < nursery) {
      return {.again_after_bytes = std::max(nursery - usage.young_bytes, nursery / 8)};
    }
    return {resting_ && usage.young_bytes > 2 * nursery ? wake : young};
  }

  void plan(Pause& pause) override {
    if (pause.cause() == young) return pause.propose_generation(0);
    if (pause.cause() == wake) return pause.pass_over_young();  // it is too much for a sample
    pause.propose_everything();
  }

  void finished(const Collection& collection) override {
    if (collection.generation == oldest_age) young_work_ = 0;
    if (collection.cause == wake) resting_ = false;
    if (collection.cause != young) return;

    last_young_ = now_;
    least_live_ = SIZE_MAX;
    young_work_ += collection.examined_bytes;
    resting_ = collection.collected * 100 < collection.examined * min_yield_percent;
    rest_ = resting_ ? std::min(2 * rest_ + 1, max_rest) : 0;
  }

 private:
  static constexpr Label young = "nursery";
  static constexpr Label wake = "sample";

  // Each object that a young collection frees spares a whole one about two.
  static constexpr size_t min_yield_percent = 40;
  static constexpr size_t max_rest = 31;

  size_t nursery_;
  uint64_t now_ = 0;
  uint64_t last_young_ = 0;
  size_t young_work_ = 0;  // bytes examined since the last whole collection
  size_t rest_ = 0;        // nurseries to let pass before the next young collection
  bool resting_ = false;
  size_t least_live_ = SIZE_MAX;  // since the last young collection
};

}  // namespace
}  // namespace ftgc

FTGC_PLUGIN(registry) {
  registry.add<ftgc::Adaptive>(
      "adaptive", "The young while that pays, and everything when the heap has grown.");
}
