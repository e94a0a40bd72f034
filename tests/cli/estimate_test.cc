#include "experiments/cli/analysis/estimate.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

namespace cli {
namespace {

TEST(Estimate, IsTheMedianOfAnOddOrEvenNumber) {
  EXPECT_EQ(Estimate({90, 1, 3}, 0).value(), 3);
  EXPECT_EQ(Estimate({90, 1, 3, 4}, 0).value(), 3.5);
}

TEST(Estimate, DecidesNothingFromTwoSamples) {
  const Estimate two({5, 6}, 0);
  EXPECT_FALSE(two.is_above(0) || two.is_below(100));
  EXPECT_FALSE((Estimate({50, 51, 52}, 1) / two).has_interval());
}

// The median of a resample of n is at most the kth sample if Binomial(n, k/n) exceeds n/2. For
// n = 5 that chance is 5.8% at k = 1. For n = 7 it is 1.0% at k = 1, and 10.8% at k = 2.
TEST(Estimate, HasTheIntervalOfTheExactBootstrap) {
  const Interval five = Estimate({3, 1, 5, 2, 4}, 0).interval();
  EXPECT_EQ(std::pair(five.low, five.high), std::pair(1.0, 5.0));
  const Interval seven = Estimate({-900, 2, 3, 4, 5, 6, 900}, 0).interval();
  EXPECT_EQ(std::pair(seven.low, seven.high), std::pair(2.0, 6.0));

  std::vector<double> many(101);
  std::iota(many.begin(), many.end(), 1);
  EXPECT_NEAR(Estimate(many, 0).interval().low, 41, 1);
  EXPECT_NEAR(Estimate(many, 0).interval().high, 61, 1);
}

// Each extreme of three is drawn 26% of the time, so each pair of them 6.7%.
TEST(Estimate, GivesARatioTheIntervalOfIndependentResamples) {
  const Estimate ratio = Estimate({10, 12, 20}, 1) / Estimate({2, 4, 5}, 2);
  EXPECT_EQ(ratio.value(), 3);
  EXPECT_EQ(ratio.interval().low, 10.0 / 5);
  EXPECT_EQ(ratio.interval().high, 20.0 / 2);
}

TEST(Estimate, HasAGeometricMean) {
  const Estimate mean = geometric_mean({{{1, 2, 4}, 1}, {{4, 8, 16}, 2}});
  EXPECT_DOUBLE_EQ(mean.value(), 4);
  EXPECT_DOUBLE_EQ(mean.interval().low, 2);
  EXPECT_DOUBLE_EQ(mean.interval().high, 8);
}

TEST(Estimate, IsLevelWithItselfAndCopesWithZero) {
  const Estimate noisy({1, 5, 9}, 1);
  EXPECT_EQ((noisy / noisy).interval().high, 1);
  const Estimate zero({0, 0, 0}, 2);
  EXPECT_EQ((zero / zero).value(), 1);
  EXPECT_TRUE(std::isinf((noisy / zero).value()));
}

TEST(Estimate, SeldomSeesADifferenceThatIsNotThereAndSeesOneThatIs) {
  std::mt19937_64 random(1);
  const auto noisy = [&](double centre) {
    std::vector<double> samples(5);
    for (double& sample : samples) sample = centre + static_cast<double>(random() % 2000) / 100;
    return Estimate(samples, random());
  };
  int false_alarms = 0;
  int found = 0;
  for (int i = 0; i < 200; ++i) {
    const Estimate same = noisy(100) / noisy(100);
    false_alarms += same.is_above(1) || same.is_below(1);
    found += (noisy(120) / noisy(100)).is_above(1);
  }
  EXPECT_LE(false_alarms, 16);
  EXPECT_EQ(found, 200);
}

}  // namespace
}  // namespace cli
