#include "bench/harness/statistics.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "bench/harness/random.h"

namespace bench {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

TEST(NearestRank, IsTheLeastSampleWithThatShareAtOrBelowIt) {
  EXPECT_EQ(nearest_rank(0, 5), 1);
  EXPECT_EQ(nearest_rank(40, 5), 2);
  EXPECT_EQ(nearest_rank(50, 5), 3);
  EXPECT_EQ(nearest_rank(50, 4), 2);
  EXPECT_EQ(nearest_rank(100, 5), 5);
  EXPECT_EQ(nearest_rank(99.9, 1000), 999);
  EXPECT_EQ(nearest_rank(99.9, 1001), 1000);
  EXPECT_EQ(nearest_rank(99.9, 1), 1);
}

TEST(MinimumUtilisation, MatchesAWorkedExample) {
  const std::vector<Interval> pauses = {{10ms, 12ms}, {15ms, 18ms}, {60ms, 64ms}};
  EXPECT_DOUBLE_EQ(minimum_utilisation(pauses, 100ms, 4ms), 0);       // the last fills it
  EXPECT_DOUBLE_EQ(minimum_utilisation(pauses, 100ms, 5ms), 0.2);     // 4 of 5
  EXPECT_DOUBLE_EQ(minimum_utilisation(pauses, 100ms, 10ms), 0.5);    // 2 + 3 of 10
  EXPECT_DOUBLE_EQ(minimum_utilisation(pauses, 100ms, 50ms), 0.86);   // 3 + 4 of 50
  EXPECT_DOUBLE_EQ(minimum_utilisation(pauses, 100ms, 100ms), 0.91);  // all 9
}

TEST(MinimumUtilisation, IsOneWithoutPauses) { EXPECT_EQ(minimum_utilisation({}, 10ms, 1ms), 1); }

TEST(MinimumUtilisation, AgreesWithTryingEveryWindow) {
  constexpr int total = 60;
  Random random(1, 0);
  for (int round = 0; round < 200; ++round) {
    std::vector<bool> paused(total);
    std::vector<Interval> pauses;
    for (int tick = 0; tick < total; ++tick) {
      if (!random.chance(0.3)) continue;
      paused[static_cast<std::size_t>(tick)] = true;
      if (pauses.empty() || pauses.back().end != nanoseconds(tick)) {
        pauses.push_back({nanoseconds(tick), {}});
      }
      pauses.back().end = nanoseconds(tick + 1);
    }
    const int window = 1 + round % total;
    std::ptrdiff_t least = window;
    for (auto first = paused.begin(); paused.end() - first >= window; ++first) {
      least = std::min(least, std::count(first, first + window, false));
    }
    EXPECT_NEAR(minimum_utilisation(pauses, nanoseconds(total), nanoseconds(window)),
                static_cast<double>(least) / window, 1e-12);
  }
}

}  // namespace
}  // namespace bench
