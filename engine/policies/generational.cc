// The collector of CPython up to 3.12. There a young generation is a list, which free threading
// cannot keep; here it is the pages that threads have been allocating in.
#include <ftgc/generational.h>

#include <stdexcept>

#include <ftgc/catalog.h>

namespace ftgc::generational {
namespace {

constexpr size_t oldest = oldest_age;

struct Generational final : Policy {
  explicit Generational(Setup& setup)
      : thresholds{
            read(setup, {"threshold0", 700, "Objects made less those freed; 0 for never"}),
            read(setup, {"threshold1", 10, "Collections of generation 0 before one of 1"}),
            read(setup, {"threshold2", 10, "Collections of generation 1 before one of 2"}),
        } {}

  static size_t read(Setup& setup, const Parameter<int64_t>& parameter) {
    return static_cast<size_t>(setup.integer(parameter));
  }

  bool counts_objects() const override { return true; }

  Decision check(const Usage& usage) override {
    if (thresholds[0] == 0 || thresholds[0] == SIZE_MAX) return {};
    // The counts miss large buffers, deferred leaves, and what a finalizer revives.
    if (usage.has_grown(usage.whole_baseline_bytes, 8 * usage.min_growth, 300)) {
      return {.cause = "growth", .everything = true};
    }
    if (usage.new_objects > thresholds[0]) return {"threshold"};
    return {.again_after_objects = thresholds[0] - usage.new_objects + 1};
  }

  // The oldest waits until it has grown by a quarter, or building a heap would be quadratic.
  void plan(Pause& pause) override {
    if (counts[2] > thresholds[2] && newly_old >= long_lived / 4)
      return pause.propose_generation(2);
    pause.propose_generation(counts[1] > thresholds[1] ? 1 : 0);
  }

  void finished(const Collection& collection) override {
    if (collection.generation < 0) return;
    const auto generation = static_cast<size_t>(collection.generation);
    const size_t survivors = collection.examined - collection.collected;
    for (size_t younger = 0; younger <= generation; ++younger) counts[younger] = 0;
    if (generation < oldest) ++counts[generation + 1];
    if (generation == oldest - 1) newly_old += survivors;
    if (generation == oldest) {
      long_lived = survivors;
      newly_old = 0;
    }
  }

  PerGeneration thresholds;
  PerGeneration counts{};  // the first is the engine's
  size_t long_lived = 0;
  size_t newly_old = 0;
};

template <class Use>
void with_generational(Use use) {
  with_policy([&](Policy& policy) {
    auto* const found = dynamic_cast<Generational*>(&policy);
    if (found == nullptr) {
      throw std::logic_error(
          "ftgc: thresholds and counts belong to the generational policy: write "
          "ftgc::configure({.policy = \"generational\"}) first");
    }
    use(*found);
  });
}

}  // namespace

PerGeneration get_threshold() {
  PerGeneration thresholds{};
  with_generational([&](const Generational& policy) { thresholds = policy.thresholds; });
  return thresholds;
}

void set_threshold(const PerGeneration& thresholds) {
  with_generational([&](Generational& policy) { policy.thresholds = thresholds; });
}

PerGeneration get_count() {
  PerGeneration counts{};
  with_generational([&](const Generational& policy) { counts = policy.counts; });
  counts[0] = new_objects();
  return counts;
}

}  // namespace ftgc::generational

FTGC_PLUGIN(registry) {
  registry.add<ftgc::generational::Generational>(
      "generational", "Classic CPython: three generations, with a threshold for each.");
}
