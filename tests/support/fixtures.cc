#include "support/fixtures.h"

#include <ostream>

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

}  // namespace ftgc::test
