#include "collector/random_graph.h"

#include "support/support.h"

namespace ftgc::test {
namespace {

using RandomGraphs = HeapTest;

void expect_agreement(RandomGraph::Shape shape, size_t rounds) {
  configure({.min_growth = 16 * kib, .growth_percent = 1, .switch_interval = 100us});
  enable();
  RandomGraph graph(shape, rounds, seed());
  for (size_t round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    graph.mutate();
    graph.collect_and_check();
  }
  graph.drain();
  EXPECT_EQ(Witness::alive(), 0U);
  EXPECT_GT(stats().collected, 0U);
  EXPECT_FALSE(testing::Test::HasFailure()) << "repeat with --gtest_random_seed=" << seed();
}

TEST_F(RandomGraphs, AgreeWithTheOracleOnOneThread) {
  expect_agreement({.threads = 1, .steps = 2000, .finalizers = true}, 40);
}

TEST_F(RandomGraphs, AgreeWithTheOracleOnSeveralThreads) {
  expect_agreement({.threads = 4, .steps = 5000}, 15);
}

TEST_F(RandomGraphs, AgreeWithTheOracleWhenFinalizersRevive) {
  expect_agreement({.threads = 4, .steps = 5000, .finalizers = true}, 15);
}

TEST_F(RandomGraphs, AgreeWithTheOracleWhenThreadsComeAndGo) {
  expect_agreement({.threads = 12, .steps = 200, .finalizers = true}, 50);
}

TEST_F(RandomGraphs, AgreeWithTheOracleWhenTheCollectorIsParallel) {
  configure({.collector_threads = 3});
  const auto ballast = make_many<Pair>(150'000);
  expect_agreement({.threads = 3, .steps = 2500, .finalizers = true}, 4);
}

class RandomGraphsUnder : public HeapTest, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, RandomGraphsUnder,
                         testing::Values("adaptive:nursery=16K", "generational:threshold0=50",
                                         "incremental:target=10us", "mark-sweep"));

TEST_P(RandomGraphsUnder, AgreeWithTheOracle) {
  configure({.policy = GetParam(), .trigger = "policy+allocations:count=100"});
  expect_agreement({.threads = 3, .steps = 5000, .finalizers = true}, 10);
}

}  // namespace
}  // namespace ftgc::test
