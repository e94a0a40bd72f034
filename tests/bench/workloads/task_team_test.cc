#include "bench/larger/task_team.h"

#include <oneapi/tbb/parallel_for.h>

#include <latch>
#include <stdexcept>

#include "tests/bench/workloads/fixture.h"

namespace bench::larger {
namespace {

using TaskTeam = OnHeap;

// It would hang if fewer threads took tasks.
TEST_F(TaskTeam, EveryThreadTakesTasksHoweverFewTheCores) {
  constexpr int threads = 8;
  Trial trial({.threads = threads}, {});
  std::latch all_in(threads);
  time_tasks<Ftgc>(trial, 1, [&] {
    tbb::parallel_for(
        0, threads, [&](int /*task*/) { all_in.arrive_and_wait(); }, tbb::simple_partitioner());
  });
  EXPECT_TRUE(all_in.try_wait());
}

TEST_F(TaskTeam, AFailureReleasesTheHelpers) {
  Trial trial({.threads = 3}, {});
  EXPECT_THROW(time_tasks<Ftgc>(trial, 1, [] { throw std::range_error("wrong"); }),
               std::range_error);
}

}  // namespace
}  // namespace bench::larger
