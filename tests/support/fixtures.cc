#include "support/fixtures.h"

#include <ostream>

#include "support/threads.h"

namespace ftgc::test {

void HeapTest::SetUp() {
  ASSERT_EQ(testing::UnitTest::GetInstance()->test_to_run_count(), 1)
      << "Each test needs a new heap: use ctest, or pick one test with --gtest_filter.";
  disable();
}

void BiasedTest::SetUp() {
  if (variant != "biased") GTEST_SKIP() << "only biased counting has owners";
  HeapTest::SetUp();
}

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(Death death, std::ostream* out) {
  *out << (death == Death::by_count ? "by_count" : "in_cycle");
}

void MortalityTest::kill(Ref<Actor>& victim) {
  const bool in_cycle = GetParam() == Death::in_cycle;
  if (in_cycle) victim->others.emplace_back(victim);
  victim.reset();
  if (in_cycle) collect();
}

void collect_eagerly() {
  configure({.min_growth = 64 * kib});
  enable();
}

void cross_the_threshold() { litter(50'000); }

void expect_no_shared_writes(const std::function<Ref<Object>()>& copy) {
  const Ref<Object> object = copy();
  const uint64_t before = detail::header_of(object)->whole();
  const auto hold_copies = [&] {
    std::vector<Ref<Object>> held(1000);
    for (Ref<Object>& each : held) each = copy();
    EXPECT_EQ(held.back(), object);
    EXPECT_EQ(detail::header_of(object)->whole(), before);
  };
  hold_copies();
  on_thread(hold_copies);
  on_unattached_thread(hold_copies);
}

}  // namespace ftgc::test
