// Measuring, failing and resuming.
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "experiments/cli/result/store.h"
#include "tests/cli/command.h"

namespace cli {
namespace {

using Running = Mocked;

const std::string two_runtimes = "[[sweep]]\nworkload = 'steady'\nruntime = ['biased', 'gil']\n";

TEST_F(Running, InterleavesTheRuntimesAndGivesEachRoundItsSeed) {
  ftgc(trial("rounds = 3\nseed = 7\n" + two_runtimes));
  EXPECT_THAT(lines("calls"),
              ElementsAre("steady biased 1 7 1 ", "steady gil 1 7 1 ", "steady gil 1 8 1 ",
                          "steady biased 1 8 1 ", "steady biased 1 9 1 ", "steady gil 1 9 1 "));
  EXPECT_THAT(errors, ContainsRegex("round 3 of 3, 4 of 6 done, about .* left"));
  EXPECT_THAT(
      lines("out/summary.csv"),
      testing::IsSupersetOf({"workload,runtime,threads,measure,rounds,median,low,high,above_cores",
                             "steady,gil,1,ns_per_op,3,4008,4007,4009,false",
                             "steady,gil,1,peak_mib,3,2,2,2,false"}));
  EXPECT_EQ(lines("out/measurements.csv").size(), 1 + 6);
}

TEST_F(Running, QuickScalesTheSizesAndCutsTheRounds) {
  const std::string sweep = "[[sweep]]\nworkload = 'steady'\nthreads = 1\nquick.threads = 2\n";
  EXPECT_THAT(ftgc(trial("quick = {rounds = 1, scale = 0.25}\n" + sweep, "out", {"--quick"})),
              HasSubstr("This is a quick run"));
  EXPECT_THAT(lines("calls"), ElementsAre("steady biased 2 1 0.25 "));
}

TEST_F(Running, StopsAfterTheThirdRoundOnceTheBudgetIsSpent) {
  ftgc(trial("rounds = 9\nseconds = 0\n" + two_runtimes));
  EXPECT_EQ(lines("calls").size(), 3 * 2);
}

TEST_F(Running, GivesPoliciesOnlyToFtgcAndIgnoresTheCallersOwn) {
  setenv("FTGC_POLICY", "bad", 1);
  ftgc(
      trial("rounds = 1\n[[sweep]]\nworkload = 'steady'\nruntime = ['biased', 'boehm']\n"
            "policy = 'young:a=1'\ntune.b = [2, 3]\n"));
  unsetenv("FTGC_POLICY");
  EXPECT_THAT(lines("calls"),
              ElementsAre("steady biased 1 1 1 young:a=1,b=2", "steady biased 1 1 1 young:a=1,b=3",
                          "steady boehm 1 1 1 "));
}

TEST_F(Running, RecordsEachKindOfFailureAndGoesOn) {
  ftgc(trial("rounds = 2\n[[sweep]]\nworkload = ['crash', 'fail', 'garbled', 'steady']\n"), 3);
  Names outcomes;
  for (const Point& point : load_result(scratch / "out").points) {
    ASSERT_EQ(point.measurements.size(), 2);
    outcomes.push_back(point.measurements[1].status + ": " + point.measurements[1].message);
  }
  EXPECT_THAT(outcomes,
              ElementsAre("crashed: Segmentation fault", "failed: cannot open data",
                          "failed: the worker's output was not the expected JSON", "ok: "));
  EXPECT_THAT(get("out/report.html"), HasSubstr("Segmentation fault"));
}

TEST_F(Running, DoesNotRepeatAPointThatTimedOut) {
  ftgc(trial("timeout = 0.05\n[[sweep]]\nworkload = 'hang'\nthreads = [1, 2]\n"), 3);
  for (const Point& point : load_result(scratch / "out").points) {
    ASSERT_EQ(point.measurements.size(), 1);
    EXPECT_EQ(point.measurements[0].status, "timed out");
  }
}

TEST_F(Running, RecordsTheMachineButNoPathOrVariable) {
  setenv("SECRET_TOKEN", "hunter2", 1);
  ftgc(trial("rounds = 1\n[[sweep]]\nworkload = ['steady', 'fail']\n", "out",
             {"--plugin", put("policy.so", ""), "--inputs", scratch}),
       3);
  unsetenv("SECRET_TOKEN");
  const Session session = load_result(scratch / "out").sessions.at(0);
  EXPECT_GE(session.cores, 1);
  EXPECT_THAT(session.compiler, ContainsRegex("(GNU|Clang) [0-9]+"));
  EXPECT_THAT(session.commit, ContainsRegex("^([0-9a-f]{12}|unknown)"));
  for (const std::string file : {"result.json", "report.html", "measurements.csv"}) {
    EXPECT_THAT(get("out/" + file), Not(ContainsRegex("hunter2|\\$\\(x\\)|libexec"))) << file;
  }
}

TEST_F(Running, ResumesAfterEachKillAndRepeatsOnlyWhatWasUnderWay) {
  const Names run = trial(two_runtimes);
  put("power_cut_at", "4");
  ftgc(run, -SIGKILL);
  std::ofstream(scratch / "out/journal.jsonl", std::ios::app) << R"({"measurement":{"fig)";
  EXPECT_THAT(ftgc({"report", scratch / "out"}), HasSubstr("The run is not finished"));
  put("power_cut_at", "8");
  ftgc(run, -SIGKILL);
  EXPECT_THAT(errors, HasSubstr("keeping 3 measurements"));
  ftgc(run);
  EXPECT_THAT(errors, HasSubstr("keeping 6 measurements"));
  EXPECT_EQ(lines("calls").size(), 10 + 2);

  ftgc(run);
  EXPECT_EQ(lines("calls").size(), 10 + 2);
  ftgc(trial(two_runtimes, "unbroken"));
  EXPECT_EQ(get("out/summary.csv"), get("unbroken/summary.csv"));
}

TEST_F(Running, AddsRoundsAndTakesNewWordsWithoutMeasuringAgain) {
  ftgc(trial("rounds = 1\n" + two_runtimes));
  EXPECT_THAT(ftgc(trial("rounds = 2\n" + two_runtimes + "[[section]]\nquestion = 'Why?'")),
              HasSubstr("Why?"));
  EXPECT_EQ(lines("calls").size(), 4);

  const Names update = {"report", scratch / "out", "--update", scratch / "trial.toml"};
  trial(two_runtimes + "[[section]]\nquestion = 'How?'");
  EXPECT_THAT(ftgc(update), HasSubstr("How?"));
  trial(two_runtimes + "threads = 2");
  EXPECT_THAT(refusal(update), HasSubstr("not those that were measured"));
  EXPECT_THAT(ftgc({"report", scratch / "out"}), HasSubstr("How?"));
}

TEST_F(Running, NeverMixesTwoBuildsOrPlansAndLosesNeither) {
  const std::string body = "rounds = 1\n" + two_runtimes;
  ftgc(trial(body));
  const std::string first = get("out/result.json");
  EXPECT_THAT(refusal(trial(body + "threads = 2")), HasSubstr("the sweeps differ"));
  EXPECT_THAT(refusal(trial("seed = 2\n" + body)), HasSubstr("the seeds differ"));
  std::ofstream(scratch / "libexec/ftgc/bench-gil", std::ios::app) << "# rebuilt\n";
  EXPECT_THAT(refusal(trial(body)), HasSubstr("a worker, the plugin or an input has changed"));
  EXPECT_EQ(get("out/result.json"), first);

  ftgc(trial(body, "out", {"--replace"}));
  ftgc(trial(body, "out", {"--replace"}));
  EXPECT_EQ(get("out/previous.json"), first);
  EXPECT_EQ(lines("calls").size(), 4);
  ftgc(trial(body, "out", {"--fresh"}));
  EXPECT_EQ(lines("calls").size(), 6);
}

TEST_F(Running, KeepsASecondWriterOut) {
  const Store held(scratch / "out");
  EXPECT_THAT(refusal(trial(two_runtimes)), HasSubstr("another ftgc is writing"));
}

}  // namespace
}  // namespace cli
