#include "tests/cli/command.h"

namespace cli {
namespace {

using Bench = Mocked;

TEST_F(Bench, ListsWorkloadsTheirParametersAndWhatIsMissing) {
  EXPECT_THAT(
      ftgc({"bench", "--list"}),
      ContainsRegex("steady +any +A mock.*Runtimes: biased, atomic, gil, boehm\n.*shared_ptr"));
  const std::string some = ftgc({"bench", "--list", "ST*"});
  EXPECT_THAT(some, ContainsRegex("--set size=0 +How much \\(0 to 100\\)"));
  EXPECT_THAT(some, Not(HasSubstr("garbled")));
}

TEST_F(Bench, RunsByVariantPolicyAndThreads) {
  const std::string text =
      ftgc({"bench", "--variant", "gil", "--policy", "young:a=1,b=2", "--policy", "None",
            "--threads", "1,2", "oth?r", "--rounds", "1", "--scale", "0.5"});
  EXPECT_THAT(lines("calls"),
              ElementsAre("other gil 1 1 0.5 young:a=1,b=2", "other gil 1 1 0.5 none",
                          "other gil 2 1 0.5 young:a=1,b=2", "other gil 2 1 0.5 none"));
  EXPECT_THAT(text, ContainsRegex("1 thread +4001 +2001 \\(0.500×\\)"));
}

TEST_F(Bench, PrintsAnExperimentThatRunTakes) {
  const std::string file =
      put("mine.toml",
          ftgc({"bench", "steady", "--variant", "biased,gil", "--set", "size=1,2,3", "--toml"}));
  EXPECT_THAT(ftgc({"run", file, "--check"}), HasSubstr("6 points"));
  EXPECT_FALSE(exists(scratch / "calls"));
}

TEST_F(Bench, NamesWhatIsWrongWithItsFlags) {
  EXPECT_THAT(refusal({"bench", "nothing*"}), HasSubstr("no workload matches"));
  EXPECT_EQ(refusal({"bench", "steady", "--policy", "bad"}), "ftgc: there is no policy bad\n");
  EXPECT_THAT(refusal({"bench", "steady", "--set", "size"}), HasSubstr("NAME=VALUE"));
  EXPECT_THAT(refusal({"bench", "steady", "--threads", "0"}), HasSubstr("1 to 1024"));
  EXPECT_THAT(refusal({"bench", "steady", "--variant", "shared_ptr"}), HasSubstr("installed"));
}

TEST_F(Command, BenchMeasuresTheRealVariants) {
  ftgc({"bench", "short_cycles", "--variant", "biased,atomic,gil", "--policy", "full", "--scale",
        "0.01", "--rounds", "1", "--out", scratch / "out"});
  for (const std::string variant : {"biased", "atomic", "gil"}) {
    EXPECT_THAT(get("out/summary.csv"), ContainsRegex(variant + ",full,1,ns_per_op,1,[0-9]"));
  }
  EXPECT_THAT(refusal({"bench", "short_cycles", "--policy", "no-such"}), HasSubstr("full"));
}

}  // namespace
}  // namespace cli
