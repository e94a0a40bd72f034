// Answers and tables, against what mock_worker.sh is known to give.
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "tests/cli/command.h"

namespace cli {
namespace {

class Answers : public Mocked {
 protected:
  // The output on one line, with single spaces.
  std::string ask(const std::string& axes, const std::string& part, const std::string& keys) {
    const std::string text =
        ftgc(trial("rounds = 3\n[[sweep]]\nworkload = 'steady'\n" + axes +
                       "\n[[section]]\nquestion = 'Q'\n" + part + " = [{" + keys + "}]",
                   "out", {"--replace"}));
    return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty()), " ");
  }
};

TEST_F(Answers, ALimitIsMetMissedOrWithinNoise) {
  const auto with = [&](const std::string& limit) {
    return ask("", "answer", "kind = 'value', measure = 'ns_per_op', " + limit);
  };
  EXPECT_THAT(with("at_most = 1003"), HasSubstr("1002 (1001 to 1003) met"));
  EXPECT_THAT(with("at_most = 1002"), HasSubstr(") within noise"));
  EXPECT_THAT(with("at_most = 1000"), HasSubstr(") missed"));
  EXPECT_THAT(with("at_least = 1004"), HasSubstr(") missed"));
}

TEST_F(Answers, ARatioIsToTheBestOfSeveralAndKnowsWhichWayIsBetter) {
  const std::string axes = "runtime = ['biased', 'atomic', 'gil']";
  const std::string keys =
      "kind = 'value', where.runtime = 'biased', versus.runtime = ['gil', 'atomic']";
  EXPECT_THAT(ask(axes, "answer", keys + ", measure = 'ns_per_op'"),
              HasSubstr("0.500× atomic (0.500 to 0.501) better"));
  EXPECT_THAT(ask(axes, "answer", keys + ", measure = 'throughput'"),
              HasSubstr("2.00× atomic (2.00 to 2.00) better"));
}

TEST_F(Answers, OverheadIsAboveThePolicyNone) {
  EXPECT_THAT(ask("policy = ['full', 'none']", "answer",
                  "kind = 'value', measure = 'time_overhead', where.policy = 'full'"),
              HasSubstr("99.6 (99.0 to 100)"));
}

TEST_F(Answers, TheBestHasAClearLeadOrNot) {
  const std::string keys = "kind = 'best', measure = 'ns_per_op', along = 'runtime'";
  EXPECT_THAT(ask("runtime = ['gil', 'biased', 'atomic']", "answer", keys),
              HasSubstr("biased, with 1002 (next is atomic, with 2002) a clear lead"));
  EXPECT_THAT(ask("runtime = ['gil', 'boehm']", "answer", keys), HasSubstr("4002) within noise"));
}

TEST_F(Answers, GrowthHasItsExponent) {
  EXPECT_THAT(
      ask("threads = [4, 1, 2]", "answer",
          "kind = 'growth', measure = 'ns_per_op', along = 'threads'"),
      ContainsRegex("0.251×.*from 1002 at 1 thread to 252 at 4 threads; exponent -1\\) it falls"));
}

TEST_F(Answers, ACrossoverLiesBetweenTwoClearResults) {
  EXPECT_THAT(ask("runtime = ['biased', 'atomic']\nset.size = [0, 20, 25, 30, 100]", "answer",
                  "kind = 'crossover', measure = 'ns_per_op', along = 'set.size', versus.runtime = "
                  "'atomic'"),
              ContainsRegex("turns worse between size=20 and size=30 .*within noise at size=25"));
}

TEST_F(Answers, AProjectionIsAmdahlsAndSaysSo) {
  EXPECT_THAT(ask("", "answer", "kind = 'projection', measure = 'serial', cores = 16"),
              ContainsRegex("4.00× on 16 cores .* a projection"));
}

TEST_F(Answers, ATableListsLossesAndShowsAMissingPeer) {
  const std::string text =
      ask("runtime = ['biased', 'atomic', 'shared_ptr']\nset.size = [0, 25, 75]", "table",
          "measure = 'ns_per_op', columns = 'runtime', versus.runtime = 'biased'");
  EXPECT_THAT(text, HasSubstr("Missing, because not installed: shared_ptr."));
  EXPECT_THAT(text, HasSubstr("size=25 2002 2002 (≈ 1.00×) missing"));
  EXPECT_THAT(text, HasSubstr("atomic 1.00× (0.999 to 1.00) biased wins 1 and loses 1 of 3"));
  EXPECT_THAT(text, HasSubstr("others - size=0 Where biased loses - size=75: atomic 0.500×"));
}

TEST_F(Answers, ThreadsAboveCoresAreMarked) {
  const std::string text =
      ask("threads = [1, 1000]", "table", "measure = 'ns_per_op', columns = 'threads'");
  EXPECT_THAT(text, HasSubstr("Threads exceed cores at 1 point"));
  EXPECT_THAT(text, HasSubstr("1002 3.00†"));
}

}  // namespace
}  // namespace cli
