#include "experiments/cli/headline/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace cli {
namespace {

TEST(Samples, GiveTheMedianOfAnOddOrEvenNumber) {
  const Case row{"trees", 2};
  Samples samples;
  for (const double ns : {90, 1, 3}) samples.add(row, "gil", {{"ns_per_op", ns}});
  EXPECT_EQ(samples.median(row, "gil", "ns_per_op"), 3);
  samples.add(row, "gil", {{"ns_per_op", 4}});
  EXPECT_EQ(samples.median(row, "gil", "ns_per_op"), 3.5);
  EXPECT_EQ(samples.median({"trees", 1}, "gil", "ns_per_op"), std::nullopt);
}

TEST(Report, ShowsRatiosToTheFirstRuntimeAndMarksWhatIsMissing) {
  Samples samples;
  samples.add({"trees", 2}, "biased", {{"ns_per_op", 4}});
  samples.add({"trees", 2}, "gil", {{"ns_per_op", 10}});
  samples.add({"rings", 1}, "gil", {{"ns_per_op", 123.4}});
  EXPECT_THAT(report(samples, {"biased", "gil"}),
              testing::EndsWith("workload  threads  biased   gil  gil/biased\n"
                                "trees           2    4.00  10.0       2.50x\n"
                                "rings           1       -   123           -\n"));
}

}  // namespace
}  // namespace cli
