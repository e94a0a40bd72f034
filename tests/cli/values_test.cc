#include "experiments/cli/analysis/values.h"

#include <gtest/gtest.h>

namespace cli {
namespace {

Estimate exactly(double value) { return {{value, value, value}, 0}; }

TEST(Values, TakeADifferenceOfUnderOnePercentForNoiseHoweverSteadyItIs) {
  const Result empty;
  const Values time(empty, "ns_per_op");
  EXPECT_FALSE(time.is_loss(exactly(1.005)) || time.is_gain(exactly(0.995)));
  EXPECT_TRUE(time.is_loss(exactly(1.02)) && time.is_gain(exactly(0.98)));
  EXPECT_TRUE(Values(empty, "mmu_10ms").is_gain(exactly(1.02)));
}

}  // namespace
}  // namespace cli
