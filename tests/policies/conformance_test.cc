// What `ftgc check-policy` accepts, and what it rejects.
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "tests/policies/command.h"

namespace cli::test {
namespace {

using testing::HasSubstr;

const Words built_in = {"adaptive", "full", "generational", "incremental", "mark-sweep"};
const Words tested_variants = absl::StrSplit(TESTED_VARIANTS, ',');

std::string test_name(const std::string& text) { return absl::StrReplaceAll(text, {{"-", "_"}}); }

using BuiltIn = testing::TestWithParam<std::tuple<std::string, std::string>>;

TEST_P(BuiltIn, PassesEveryCheck) {
  const auto& [policy, variant] = GetParam();
  const Outcome outcome = check(policy, {"--variant", variant});
  EXPECT_TRUE(outcome.succeeded()) << outcome.output << outcome.errors;
  EXPECT_THAT(outcome.output, HasSubstr(policy + " passed 13 checks."));
}

INSTANTIATE_TEST_SUITE_P(
    , BuiltIn, testing::Combine(testing::ValuesIn(built_in), testing::ValuesIn(tested_variants)),
    [](const auto& test) {
      return test_name(std::get<0>(test.param) + '_' + std::get<1>(test.param));
    });

TEST(BuiltInPolicies, AreAllTested) {
  Words listed;
  for (const absl::string_view line : absl::StrSplit(ftgc({"policies"}).output, '\n')) {
    if (line.empty()) break;
    if (line[0] != ' ') listed.emplace_back(line.substr(0, line.find(' ')));
  }
  Words expected = built_in;
  expected.insert(expected.end(), {"policy", "none"});  // the first is the heading
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(expected));
}

TEST(None, FailsWhatNeedsACollectionAndSaysSo) {
  const Outcome outcome = check("none", {"--patience", "32"});
  EXPECT_EQ(outcome.status, found_a_fault);
  EXPECT_THAT(outcome.output, passes("live-objects"));
  EXPECT_THAT(outcome.output, passes("threads"));
  EXPECT_THAT(outcome.output, fails("young-garbage", "never collected"));
  EXPECT_THAT(outcome.output, fails("order", "freed nothing"));
  EXPECT_THAT(outcome.output, HasSubstr("failed 11 of 13 checks.\nThat is expected"));
}

struct Mistake {
  std::string policy;
  std::string check;
  std::string reason;
  std::string innocent = {};  // a check that has no cause to complain

  friend std::ostream& operator<<(std::ostream& out, const Mistake& mistake) {
    return out << mistake.policy;
  }
};

using Bad = testing::TestWithParam<Mistake>;

TEST_P(Bad, IsRejected) {
  const Mistake& mistake = GetParam();
  Words flags = {"--plugin", BAD_PLUGIN, "--patience", "64", "--check", mistake.check};
  if (!mistake.innocent.empty()) flags.insert(flags.end(), {"--check", mistake.innocent});
  const Outcome outcome = check(mistake.policy, flags);

  EXPECT_EQ(outcome.status, found_a_fault) << outcome.errors;
  EXPECT_THAT(outcome.output, fails(mistake.check, mistake.reason));
  if (!mistake.innocent.empty()) {
    EXPECT_THAT(outcome.output, passes(mistake.innocent));
  }
}

const Mistake mistakes[] = {
    {"never-due", "young-garbage", "never collected", "live-objects"},
    {"never-due", "bounded-memory", "never collected"},
    {"sluggish", "bounded-memory", "the heap passed 16 MiB", "young-garbage"},
    {"sluggish", "thread-memory", "the heap passed 16 MiB"},
    {"young-only", "old-garbage", "old objects", "young-garbage"},
    {"young-only", "chains", "old objects", "order"},
    {"young-only", "random-garbage", "left after", "live-objects"},
    {"young-only", "thread-garbage", "left after", "threads"},
    {"young-only", "bounded-memory", "garbage piled up"},
    {"skips-pages", "young-garbage", "young objects", "live-objects"},
    {"skips-large", "odd-garbage", "left after", "old-garbage"},
    {"skips-maps", "ephemerons", "left after", "ring"},
    {"in-turns", "ring", "100000 of 100000 old objects", "live-objects"},
    {"crashes", "young-garbage", "crashed: Killed"},
    {"throws", "young-garbage", "the policy threw: no plan today"},
    {"exits", "young-garbage", "exited unexpectedly, with status 0"},
};

INSTANTIATE_TEST_SUITE_P(, Bad, testing::ValuesIn(mistakes), [](const auto& test) {
  return test_name(test.param.policy + "_by_" + test.param.check);
});

TEST(Hang, IsRejectedAndEndsTheRun) {
  const Outcome outcome = ftgc({"check-policy", "hangs", "--plugin", BAD_PLUGIN, "--timeout", "5"});
  EXPECT_EQ(outcome.status, found_a_fault) << outcome.errors;
  EXPECT_THAT(outcome.output, fails("live-objects", "hung: killed after 5 s"));
  EXPECT_THAT(outcome.output, testing::ContainsRegex("\nthreads +not run\n"));
}

using Nonsense = testing::TestWithParam<std::string>;

TEST_P(Nonsense, FreesNothingLive) {
  const Outcome outcome =
      check("nonsense", {"--plugin", NONSENSE_PLUGIN, "--variant", GetParam(), "--patience", "32",
                         "--check", "live-objects,threads,order"});
  EXPECT_TRUE(outcome.succeeded()) << outcome.output << outcome.errors;
}

TEST_P(Nonsense, DoesNotSpoilASoundProposal) {
  const Outcome outcome =
      check("nonsense:sound_every=2", {"--plugin", NONSENSE_PLUGIN, "--variant", GetParam()});
  EXPECT_TRUE(outcome.succeeded()) << outcome.output << outcome.errors;
}

INSTANTIATE_TEST_SUITE_P(, Nonsense, testing::ValuesIn(tested_variants),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace cli::test
