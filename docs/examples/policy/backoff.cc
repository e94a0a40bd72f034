#include <ftgc/policy.h>

#include <algorithm>

// Collects young objects often while that pays, and ever less often while it does not.
class Backoff final : public ftgc::Policy {
 public:
  explicit Backoff(ftgc::Setup& setup)
      : least_(setup.bytes({"least", 256 << 10, "The smallest nursery", 16 << 10})),
        yield_(setup.real({"yield", 25, "The percentage of garbage that pays", 0, 100})),
        major_(setup.integer({"major", 1, "Whether to collect old objects too", 0, 1}) == 1),
        nursery_(least_) {}

  // When to collect.
  ftgc::Decision check(const ftgc::Usage& usage) override {
    if (major_ && usage.has_grown(usage.whole_baseline_bytes)) {
      return {.cause = "growth", .everything = true};
    }
    if (usage.young_bytes >= nursery_) return {.cause = "nursery"};
    return {.again_after_bytes = nursery_ - usage.young_bytes};
  }

  // What to examine.
  void plan(ftgc::Pause& pause) override {
    pause.propose_generation(0);
    pause.count("nursery", static_cast<int64_t>(nursery_));
  }

  // What to learn from it.
  void finished(const ftgc::Collection& collection) override {
    if (collection.generation != 0) return;
    const bool paid = 100 * static_cast<double>(collection.collected) >=
                      yield_ * static_cast<double>(collection.examined);
    nursery_ = paid ? std::max(nursery_ / 2, least_) : std::min(nursery_ * 2, least_ * 1024);
  }

 private:
  size_t least_;
  double yield_;
  bool major_;
  size_t nursery_;
};

FTGC_PLUGIN(registry) {
  registry.add<Backoff>("backoff", "Young collections, as often as they pay");
}
