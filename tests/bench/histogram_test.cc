#include "bench/harness/histogram.h"

#include <gtest/gtest.h>

#include "bench/harness/laps.h"

namespace bench {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

TEST(Histogram, IsExactForShortDurations) {
  Histogram histogram;
  for (int i = 1; i <= 100; ++i) histogram.record(nanoseconds(i));
  EXPECT_EQ(histogram.count(), 100);
  EXPECT_EQ(histogram.percentile(50), 50ns);
  EXPECT_EQ(histogram.percentile(99), 99ns);
  EXPECT_EQ(histogram.percentile(99.9), 100ns);
}

TEST(Histogram, NeverUnderstatesAndOverstatesByAtMostOneIn64) {
  for (nanoseconds duration = 1ns; duration < 1000h; duration += duration / 7 + 1ns) {
    Histogram histogram;
    histogram.record(duration);
    histogram.record(nanoseconds::max());
    EXPECT_GE(histogram.percentile(50), duration);
    EXPECT_LE(histogram.percentile(50), duration + duration / 64);
    EXPECT_EQ(histogram.percentile(100), nanoseconds::max());
  }
}

TEST(Histogram, GivesZeroWhenEmptyAndTakesANegativeDurationAsZero) {
  Histogram histogram;
  EXPECT_EQ(histogram.percentile(50), 0ns);
  histogram.record(-5ns);
  EXPECT_EQ(histogram.count(), 1);
  EXPECT_EQ(histogram.longest(), 0ns);
}

TEST(Histogram, Merges) {
  Histogram first;
  Histogram second;
  first.record(10ns);
  second.record(20ns);
  second.record(1234567ns);
  first.merge(second);
  EXPECT_EQ(first.count(), 3);
  EXPECT_EQ(first.percentile(50), 20ns);
  EXPECT_EQ(first.percentile(100), 1234567ns);
}

TEST(Laps, CountOnlyStepsOfOverFourTimesTheMedianAsStalls) {
  Laps laps;
  Clock::time_point now;
  laps.start(now);
  for (int i = 0; i < 1000; ++i) laps.lap(now += 10ns);
  laps.lap(now += 40ns);
  EXPECT_EQ(laps.stalls().count(), 0);
  EXPECT_EQ(laps.stalls().longest(), 0ns);

  for (const nanoseconds gap : {41ns, 100ns, 5000ns}) laps.lap(now += gap);
  EXPECT_EQ(laps.stalls().count(), 3);
  EXPECT_EQ(laps.stalls().percentile(50), 100ns);
  EXPECT_EQ(laps.stalls().longest(), 5000ns);
}

}  // namespace
}  // namespace bench
