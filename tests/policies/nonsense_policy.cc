// A plugin whose policy calls all of Pause with random, stale, misaligned, repeated and impossible
// arguments, from several threads too.
#include <ftgc/policy.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <vector>

#include "bench/harness/random.h"

namespace {

using bench::Random;
using ftgc::ObjectId;

class Nonsense final : public ftgc::Policy {
 public:
  explicit Nonsense(ftgc::Setup& setup)
      : sound_every_(setup.integer({"sound_every", 0, "Also propose everything, so often"})),
        scratch_(setup.scratch<uint32_t>()) {}

  void plan(ftgc::Pause& pause) override {
    Random random(++streams_, 0);
    remember_some(pause, random);
    babble(pause, random);
    if (random.chance(0.5)) {
      pause.in_parallel([&] {
        Random own(++streams_, 0);
        babble(pause, own);
      });
    }

    if (random.chance(0.2)) ++scratch_[any_id(random)];  // rarely: each may touch a huge page
    if (random.chance(0.5)) pause.report_roots();
    if (random.chance(0.1)) pause.pass_over_young();
    if (random.chance(0.1)) pause.propose_generation(any_age(random));
    if (random.chance(0.5)) {
      constexpr std::array<int64_t, 6> slices = {INT64_MIN, -1, 0, 1, 50'000, INT64_MAX};
      pause.limit_teardown(std::chrono::nanoseconds(slices[random.below(slices.size())]));
    }
    if (sound_every_ > 0 && ++plans_ % sound_every_ == 0) pause.propose_everything();
  }

  void found_roots(ftgc::ObjectIds roots) override {
    std::ranges::copy(roots.first(std::min(roots.size(), known_.size() / 8)), known_.begin());
  }

 private:
  // Most of what is remembered will have died by the next pause.
  void remember_some(ftgc::Pause& pause, Random& random) {
    pause.for_each_page([&](const ftgc::PageInfo& page) {
      const ftgc::ObjectIds objects = pause.objects(page.id);
      for (int i = 0; i < 8 && !objects.empty(); ++i) {
        known_[random.below(known_.size())] = objects[random.below(objects.size())];
      }
    });
  }

  void babble(ftgc::Pause& pause, Random& random) const {
    std::vector<ObjectId> ids(500);
    for (ObjectId& id : ids) id = any_id(random);
    for (size_t i = 0; i < 50; ++i) ids[i] = ids[random.below(ids.size())];
    for (const ObjectId id : ids) pause.count("ages", pause.age(id));
    pause.counts(ids);
    pause.propose_objects(ids);
    pause.propose_objects(
        pause.edges(ids, random.chance(0.5) ? ftgc::Edges::all : ftgc::Edges::strong));
    pause.propose_objects({});

    for (size_t left = random.below(pause.page_limit() + 8); left > 0; --left) {
      const ftgc::PageId page = any_page(pause, random);
      if (random.chance(0.7)) {
        pause.propose_page(page, any_age(random));
      } else if (random.chance(0.5)) {
        pause.propose_objects(pause.objects(page, any_age(random)));
      } else {
        pause.next_page(page, any_age(random));
      }
    }
  }

  ObjectId any_id(Random& random) const {
    const auto known = static_cast<uint64_t>(known_[random.below(known_.size())]);
    const std::array<uint64_t, 8> ids = {known,
                                         known,
                                         known + random.below(64) - 32,
                                         known + 8 * random.below(4096),
                                         known ^ (uint64_t{1} << random.below(64)),
                                         random.next(),
                                         random.next() >> random.below(64),
                                         0 - random.below(32)};
    return ObjectId{ids[random.below(ids.size())]};
  }

  static ftgc::PageId any_page(ftgc::Pause& pause, Random& random) {
    if (random.chance(0.8)) return random.below(pause.page_limit() + 2);
    return random.chance(0.5) ? random.next() >> random.below(64) : SIZE_MAX - random.below(4);
  }

  static int any_age(Random& random) {
    constexpr std::array ages = {0, 1, 2, 2, 2, 3, 64, 256, -1, INT_MIN, INT_MAX};
    return ages[random.below(ages.size())];
  }

  int64_t sound_every_;
  int64_t plans_ = 0;
  std::atomic<uint64_t> streams_ = 0;
  ftgc::Scratch<uint32_t> scratch_;
  std::vector<ObjectId> known_ = std::vector<ObjectId>(4096);
};

}  // namespace

FTGC_PLUGIN(registry) { registry.add<Nonsense>("nonsense", "Proposes anything at all"); }
