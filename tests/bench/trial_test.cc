#include "bench/harness/trial.h"

#include <gmock/gmock.h>

#include <cmath>
#include <stdexcept>

#include "bench/harness/threads.h"

namespace bench {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

Period lasting(Clock::duration length) { return {{}, Clock::time_point(length)}; }

TEST(Trial, AddsUpItsTimedParts) {
  Trial trial({}, {});
  trial.record(100, [] { return lasting(3us); });
  trial.record(300, [] { return lasting(5us); });
  const Numbers figures = trial.figures();
  EXPECT_EQ(figures.at("operations"), 400);
  EXPECT_DOUBLE_EQ(figures.at("ns_per_op"), 20);
  EXPECT_DOUBLE_EQ(figures.at("wall_s"), 8e-6);
  EXPECT_THAT(figures, testing::SizeIs(5));  // with cpu_s and peak_bytes
}

TEST(Trial, CountsContentionOnlyWhileTimed) {
  static Contention totals;
  Trial trial({}, {.contention = [] { return totals; }});
  totals = {1000, 1000};
  trial.time(10, [] { totals = {1020, 1001}; });
  totals = {5000, 5000};
  EXPECT_DOUBLE_EQ(trial.figures().at("shared_writes_per_op"), 2);
  EXPECT_DOUBLE_EQ(trial.figures().at("lock_waits_per_op"), 0.1);
}

TEST(Trial, ReportsLatenciesAndStallsApart) {
  Trial trial({}, {});
  trial.time(1, [] {});
  Histogram durations;
  durations.record(2ms);
  trial.add_stalls(durations);
  EXPECT_FALSE(trial.figures().contains("latency_max_us"));
  durations.record(7ms);
  trial.add_latencies(durations);
  EXPECT_EQ(trial.figures().at("stall_max_us"), 2000);
  EXPECT_EQ(trial.figures().at("latency_p99_us"), 7000);
}

TEST(Trial, CountsLiveObjectsFromItsStart) {
  static std::size_t live;
  live = 50;
  const Trial trial({}, {.live_objects = [] { return live; }});
  live = 53;
  EXPECT_NO_THROW(trial.expect_live_objects(3));
  EXPECT_THAT([&] { trial.expect_live_objects(2); },
              ThrowsMessage<std::logic_error>(HasSubstr("expected 2, found 3")));
}

TEST(Trial, RefusesFiguresThatMeanNothing) {
  Trial trial({}, {});
  EXPECT_THROW(trial.figures(), std::logic_error);
  EXPECT_THROW(trial.report("ratio", std::nan("")), std::logic_error);
  EXPECT_THROW(trial.whole("undeclared"), std::logic_error);
}

TEST(Trial, DrawsNumbersThatDependOnSeedAndStreamAlone) {
  const auto first = [](std::uint64_t seed, std::uint64_t stream) {
    return Trial({.seed = seed}, {}).random(stream).next();
  };
  EXPECT_EQ(first(7, 1), first(7, 1));
  EXPECT_NE(first(7, 1), first(8, 1));
  EXPECT_NE(first(7, 1), first(7, 2));
  EXPECT_NE(first(7, 1), first(8, 0));
}

TEST(Seat, SharesWorkOutExactly) {
  for (const std::size_t total : {0U, 2U, 9U, 10U}) {
    std::size_t next = 0;
    for (std::size_t index = 0; index < 3; ++index) {
      const Seat seat{index, 3};
      EXPECT_EQ(seat.start_in(total), next);
      EXPECT_LE(seat.share_of(total), total / 3 + 1);
      next += seat.share_of(total);
    }
    EXPECT_EQ(next, total);
  }
}

TEST(RunTogether, PassesOnAFailureOnceEveryThreadHasEnded) {
  std::atomic<int> ended = 0;
  const auto body = [&](Seat seat) {
    if (seat.index == 1) throw std::runtime_error("one thread failed");
    ++ended;
  };
  EXPECT_THROW(run_together(4, body), std::runtime_error);
  EXPECT_EQ(ended, 3);
}

}  // namespace
}  // namespace bench
