// The flags and messages of `ftgc policies` and `ftgc check-policy`.
#include "tests/policies/command.h"

#include <filesystem>

namespace cli::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// With `ftgc` on the PATH, and `$1` for the argument.
Outcome in_shell(const std::string& script, const std::string& argument = "") {
  const std::filesystem::path directory = std::filesystem::path(FTGC_COMMAND).parent_path();
  return run_process({"sh", "-c", "PATH=$0:$PATH; " + script, directory, argument}, {},
                     {.capture_errors = true});
}

void expect_refusal(const Outcome& outcome, const testing::Matcher<std::string>& message) {
  EXPECT_FALSE(outcome.succeeded());
  EXPECT_NE(outcome.status, found_a_fault);
  EXPECT_EQ(outcome.output, "");
  EXPECT_THAT(outcome.errors, message);
}

TEST(Listing, ShowsPoliciesAndTriggersWithTypedParameters) {
  const Outcome outcome = ftgc({"policies"});
  EXPECT_TRUE(outcome.succeeded()) << outcome.errors;
  EXPECT_THAT(outcome.output, ContainsRegex("\ngenerational [^\n]+\n  threshold0 +integer +700 "));
  EXPECT_THAT(outcome.output, ContainsRegex("\ntimer [^\n]+\n  period +duration +1s "));
  EXPECT_THAT(outcome.output, Not(HasSubstr("nonsense")));
}

TEST(Listing, IncludesAPluginNamedWithoutADirectory) {
  const Outcome outcome =
      in_shell(R"(cd "${1%/*}" && ftgc policies --plugin "${1##*/}")", NONSENSE_PLUGIN);
  EXPECT_THAT(outcome.output,
              ContainsRegex("\nnonsense +Proposes[^\n]+\n  sound_every +integer +0 "));
}

TEST(Listing, TakesThePluginFromTheEnvironmentAndIgnoresTheRest) {
  const Outcome outcome =
      in_shell(R"(FTGC_PLUGIN="$1" FTGC_POLICY=misspelt ftgc policies)", NONSENSE_PLUGIN);
  EXPECT_THAT(outcome.output, HasSubstr("\nnonsense ")) << outcome.errors;
}

TEST(Refusal, NamesTheValidChoices) {
  expect_refusal(check("fill"), AllOf(HasSubstr("fill"), HasSubstr("generational")));
  expect_refusal(check("generational:limit=3"), AllOf(HasSubstr("limit"), HasSubstr("threshold0")));
  expect_refusal(check("full", {"--trigger", "clock"}), HasSubstr("timer"));
  expect_refusal(check("full", {"--check", "rung"}), AllOf(HasSubstr("rung"), HasSubstr("ring")));
  expect_refusal(check("full", {"--variant", "nogil"}), HasSubstr("atomic"));
}

TEST(Refusal, NamesWhatIsWrong) {
  expect_refusal(check(""), HasSubstr("policy"));
  expect_refusal(check("generational:threshold0=many"), HasSubstr("many"));
  expect_refusal(check("full", {"--patience", "1"}), HasSubstr("--patience"));
  expect_refusal(ftgc({"check-policy", "full", "--seed", "-1"}), HasSubstr("--seed"));
  expect_refusal(ftgc({"policies", "--plugin", "absent.so"}), HasSubstr("absent.so"));
  expect_refusal(ftgc({"policies", "--plugin", __FILE__}), HasSubstr("command_test.cc"));
}

TEST(Check, IgnoresLetterCase) {
  EXPECT_THAT(check("FULL", {"--check", "Ring"}).output, passes("ring"));
}

TEST(Check, UsesTheGivenTrigger) {
  const Words flags = {"--plugin", BAD_PLUGIN, "--trigger", "growth", "--check", "young-garbage"};
  EXPECT_THAT(check("never-due", flags).output, passes("young-garbage"));
}

TEST(Check, PassesOnWhatAPolicyPrints) {
  const Outcome outcome = check("chatters", {"--plugin", BAD_PLUGIN, "--check", "young-garbage"});
  EXPECT_THAT(outcome.output, AllOf(passes("young-garbage"), Not(HasSubstr("planning"))));
  EXPECT_THAT(outcome.errors, HasSubstr("planning"));
}

TEST(Check, PrintsACommandThatRepeatsTheFailure) {
  const std::filesystem::path awkward =
      std::filesystem::path(BAD_PLUGIN).replace_filename("it's a $x.so");
  std::filesystem::copy_file(BAD_PLUGIN, awkward,
                             std::filesystem::copy_options::overwrite_existing);
  const Outcome first = ftgc({"check-policy", "young-only", "--plugin", awkward, "--patience", "32",
                              "--check", "random-garbage"});
  ASSERT_EQ(first.status, found_a_fault) << first.errors;

  // The seed was chosen at random, and the message holds counts that depend on it.
  const Outcome second = in_shell(first.output.substr(first.output.rfind("\n  ftgc ")));
  EXPECT_EQ(second.output, first.output);
}

}  // namespace
}  // namespace cli::test
