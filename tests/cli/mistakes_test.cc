// What is wrong with an experiment's file is named, with its line, before anything is measured.
#include <absl/strings/str_replace.h>

#include "tests/cli/command.h"

namespace cli {
namespace {

class Mistakes : public Mocked {
 protected:
  void expect(const std::string& body, int line, const std::string& cause) {
    EXPECT_THAT(
        refusal(trial(body)),
        testing::AllOf(HasSubstr("trial.toml:" + std::to_string(line) + ": "), HasSubstr(cause)))
        << body;
    EXPECT_FALSE(exists(scratch / "calls") || exists(scratch / "out"));
  }
};

const std::string sweep = "[[sweep]]\nworkload = 'steady'\n";  // lines 4 and 5

TEST_F(Mistakes, InTheFileItself) {
  expect("rounds = \n", 4, "expected");
  expect("round = 3\n" + sweep, 4, "choose from title, question, method, rounds");
  expect("rounds = 2.5\n" + sweep, 4, "whole number from 1 to 1000");
  expect("rounds = '3'\n" + sweep, 4, "without quotes");
  expect("timeout = nan\n" + sweep, 4, "timeout must be a number");
  expect("[sweep]\nworkload = 'steady'", 4, "with two brackets");
  expect("", 1, "needs a [[sweep]]");
}

TEST_F(Mistakes, InASweep) {
  expect("[[sweep]]\nworkload = 'stedy'", 5, "choose from steady, other");
  expect(sweep + "runtime = 'fast'", 6, "choose from biased");
  expect(sweep + "threads = [1, 0]", 6, "must be 1 to 1024");
  expect(sweep + "threads = []", 6, "empty list");
  expect(sweep + "set.sise = 1", 6, "choose from size");
  expect(sweep + "set.size = 101", 6, "from 0 to 100");
  expect(sweep + "quick.set.size = -1", 6, "from 0 to 100");
  expect(sweep + "policy = ['full', 'bad']", 6, "there is no policy bad");
  expect(sweep + "tune.x = 1", 6, "needs a policy");
  expect(sweep + "option.heap_limt = 1", 6, "choose from heap_limit");
  expect(sweep + "input = 'x'", 6, "reads an input");
}

TEST_F(Mistakes, ASweepOfTooManyPoints) {
  std::string many = "[1";
  for (int i = 2; i <= 100; ++i) many += ", " + std::to_string(i);
  many += "]\n";
  expect(sweep + "threads = " + many + "set.size = " + many + "scale = " + many, 4,
         "1000000 points, and the limit is 10000");
}

TEST_F(Mistakes, InASection) {
  const std::string section = sweep + "[[section]]\nquestion = 'Q'\n";
  const std::string answer = section + "[[section.answer]]\nkind = 'value'\n";  // to line 9
  expect(answer + "measure = 'ns_per_opp'", 10, "choose from ns_per_op");
  expect(answer + "measure = 'time_overhead'", 10, "under the policy \"none\"");
  expect(answer + "measure = 'serial'\nwhere = {runtime = 'gil'}", 11, "choose from biased");
  expect(answer + "measure = 'serial'\nversus = {threads = 8}", 11, "as `versus` says");
  expect(section + "[[section.figure]]\nkind = 'pie'", 9, "choose from lines, bars, scatter");
  expect(section + "[[section.figure]]\nkind = 'lines'\nmeasure = 'serial'\nx = 'runtime'", 11,
         "needs numbers");
}

TEST_F(Mistakes, AreNotSeenInAFileFromAnotherEditor) {
  const std::string text =
      "title = 'T'\nquestion = 'Q'\nmethod = 'M'\n\n[[sweep]]\n"
      "workload = ' Steady'\nruntime = ['BIASED', 'biased', 'Gil']\n"
      "set.size = [1e1, 1_0, 10.0]";
  const std::string file =
      put("windows.toml", "\xef\xbb\xbf" + absl::StrReplaceAll(text, {{"\n", "\r\n"}}));
  EXPECT_THAT(ftgc({"run", file, "--check"}), HasSubstr("2 points"));
  EXPECT_THAT(refusal({"run", put("wide.toml", "\xff\xfet"), "--check"}), HasSubstr("UTF-16"));
}

TEST_F(Command, TheExperimentsOfTheProjectHaveNoMistake) {
  for (const char* input : {"node.heapsnapshot", "python.heapsnapshot"}) {
    fs::copy_file(SAMPLE_SNAPSHOT, scratch / input);
  }
  int files = 0;
  for (const auto& entry : fs::directory_iterator(TESTS_DIRECTORY "/../../experiments")) {
    if (entry.path().extension() != ".toml") continue;
    ++files;
    for (const char* cores : {"1", "64"}) {
      ftgc({"run", entry.path(), "--check", "--inputs", scratch, "--cores", cores});
    }
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace cli
