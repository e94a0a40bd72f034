// The checks that workloads rely on must be able to fail.
#include "bench/harness/trial.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "bench/harness/threads.h"

namespace bench {
namespace {

TEST(Trial, CountsLiveNodesFromItsOwnStart) {
  static std::size_t live;
  live = 5;
  const Trial trial(1, 1, {.live_nodes = [] { return live; }});
  live += 2;
  EXPECT_NO_THROW(trial.expect_live_nodes(2));
  EXPECT_THROW(trial.expect_live_nodes(0), std::logic_error);
}

TEST(Trial, DividesAllRecordedTimeByAllOperations) {
  Trial trial(1, 1, {});
  trial.record(10, [] { return std::chrono::nanoseconds(100); });
  trial.record(30, [] { return std::chrono::nanoseconds(20); });
  EXPECT_EQ(trial.figures().at("ns_per_op"), 3);
  EXPECT_FALSE(trial.figures().contains("longest_pause_ns"));
}

TEST(Seat, SharesAddUpToTheWhole) {
  std::atomic<std::size_t> total = 0;
  run_together(7, [&](Seat seat) { total += seat.share_of(100); });
  EXPECT_EQ(total, 100);
}

TEST(Seat, EachShareStartsWhereTheLastEnded) {
  std::size_t end = 0;
  for (Seat seat{0, 7}; seat.index < seat.count; ++seat.index) {
    EXPECT_EQ(seat.start_in(100), end);
    end += seat.share_of(100);
  }
}

}  // namespace
}  // namespace bench
