#include "bench/harness/pauses.h"

#include <gmock/gmock.h>

namespace bench {
namespace {

using namespace std::chrono_literals;
using testing::DoubleEq;
using testing::Pair;
using testing::UnorderedElementsAre;

Period between(Clock::duration begin, Clock::duration end) {
  return {Clock::time_point(begin), Clock::time_point(end)};
}

auto is(const char* figure, double value) { return Pair(figure, DoubleEq(value)); }

TEST(PauseFigures, MatchAWorkedExample) {
  const std::vector<Pause> pauses = {{between(60ms, 64ms), 30us, 3ms},
                                     {between(10ms, 12ms), 10us, 0ms, true},
                                     {between(15ms, 19ms), 20us, 1ms, true}};
  EXPECT_THAT(
      pause_figures(pauses, std::vector{between(0ms, 100ms)}),
      UnorderedElementsAre(
          is("pauses", 3), is("pause_total_ms", 10), is("pause_p50_us", 4000),
          is("pause_p99_us", 4000), is("pause_p999_us", 4000), is("pause_max_us", 4000),
          is("young_pauses", 2), is("young_pause_p50_us", 2000), is("young_pause_p99_us", 4000),
          is("young_pause_max_us", 4000), is("safepoint_p50_us", 20), is("safepoint_max_us", 30),
          is("mmu_1ms", 0), is("mmu_10ms", 0.4), is("mmu_100ms", 0.9), is("serial_share", 0.6)));
}

TEST(PauseFigures, LeaveOutWhatIsUndefined) {
  EXPECT_THAT(pause_figures({}, std::vector{between(0ms, 5ms)}),
              UnorderedElementsAre(is("pauses", 0), is("young_pauses", 0), is("pause_total_ms", 0),
                                   is("mmu_1ms", 1)));
  const Numbers figures = pause_figures({{between(1ms, 2ms)}}, std::vector{between(0ms, 5ms)});
  EXPECT_FALSE(figures.contains("safepoint_max_us"));
  EXPECT_FALSE(figures.contains("serial_share"));
}

TEST(PauseFigures, CoverOnlyTheTimedPeriodsJoinedEndToEnd) {
  const std::vector<Pause> pauses = {{between(0ms, 5ms)},
                                     {between(18ms, 25ms)},
                                     {between(30ms, 40ms)},
                                     {between(51ms, 54ms)},
                                     {between(70ms, 90ms)}};
  const Numbers figures =
      pause_figures(pauses, std::vector{between(10ms, 20ms), between(50ms, 60ms)});
  EXPECT_EQ(figures.at("pauses"), 2);
  EXPECT_EQ(figures.at("pause_total_ms"), 2 + 3);
  EXPECT_EQ(figures.at("pause_max_us"), 3000);
  EXPECT_DOUBLE_EQ(figures.at("mmu_10ms"), 0.5);
}

TEST(PauseFigures, CountOverlappingTimeOnce) {
  const Numbers figures =
      pause_figures({{between(1ms, 4ms)}, {between(3ms, 5ms)}}, std::vector{between(0ms, 10ms)});
  EXPECT_EQ(figures.at("pause_total_ms"), 4);
  EXPECT_DOUBLE_EQ(figures.at("mmu_10ms"), 0.6);
}

TEST(PauseLog, KeepsEveryPauseAcrossReads) {
  PauseLog log;
  EXPECT_TRUE(log.read().empty());
  for (int i = 0; i < 1000; ++i) log.add({between(i * 1ms, i * 1ms + 1us)});
  EXPECT_EQ(log.read().size(), 1000);
  log.add({between(2s, 3s), 5us});
  const std::vector<Pause> pauses = log.read();
  ASSERT_EQ(pauses.size(), 1001);
  EXPECT_EQ(pauses[999].period.begin, Clock::time_point(999ms));
  EXPECT_EQ(pauses.back().to_safepoint, 5us);
}

}  // namespace
}  // namespace bench
