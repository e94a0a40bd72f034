// The files of a report, and results that come from elsewhere.
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <cstdlib>

#include "experiments/cli/files.h"
#include "experiments/cli/process.h"
#include "experiments/cli/report/scale.h"
#include "tests/cli/command.h"

namespace cli {
namespace {

const std::string stored = TESTS_DIRECTORY "/version-1.json";

std::size_t count(const std::string& text, const std::string& part) {
  return Names(absl::StrSplit(text, part)).size() - 1;
}

class Reports : public Mocked {
 protected:
  void SetUp() override {
    Mocked::SetUp();
    if (!run_process({"/bin/sh", "-c", "command -v gnuplot"}).succeeded()) {
      GTEST_SKIP() << "gnuplot is not installed";
    }
  }
};

// The file stays as it is when the format moves on.
TEST_F(Reports, AResultOfVersionOneStillOpensAndGivesOneSelfContainedPage) {
  EXPECT_THAT(ftgc({"report", stored, "--out", scratch / "out"}),
              HasSubstr("turns worse between size=10 and size=50"));
  const std::string page = get("out/report.html");
  EXPECT_EQ(count(page, "<svg"), 3);
  EXPECT_THAT(
      page,
      ContainsRegex("Where do they cross\\?.*Sizes are swept.*<svg.*size: How much.*turns worse"));
  EXPECT_THAT(page, Not(ContainsRegex("<script|<link|src=|href=['\"][^#]|TEXT[0-9]+END")));
  ftgc({"report", stored, "--out", scratch / "again"});
  EXPECT_EQ(get("again/report.html"), page);
}

TEST_F(Reports, HostileTextStaysText) {
  const std::string ran = scratch / "ran";
  setenv("RAN", ran.c_str(), 1);
  const std::string text =
      R"(=1+1,"x" <script>&amp; `touch "$RAN"` '; !touch "$RAN"; ' %n%s \ @m |)";
  put("complaint", text + "\xff\x1b[2J");
  const std::string output =
      ftgc(trial(absl::StrReplaceAll(R"(rounds = 1
[[sweep]]
workload = ['steady', 'fail']
trigger = [X, 'plain']
threads = [1, 2]
[[section]]
question = X
note = X
published = [{source = X, says = X}]
table = [{measure = 'ns_per_op', columns = 'trigger', label = X}]
figure = [
  {kind = 'bars', measure = 'ns_per_op', x = 'trigger', label = X},
  {kind = 'lines', measure = 'ns_per_op', x = 'threads', marks = [{label = X, value = 9}]},
  {kind = 'scatter', measure = 'ns_per_op', x = 'serial', each = 'trigger'}]
)",
                                     {{"X", "'''" + text + "\nset output'''"}})),
           3);
  unsetenv("RAN");
  EXPECT_FALSE(fs::exists(ran));
  EXPECT_THAT(output + errors, Not(HasSubstr("\x1b")));

  const std::string page = get("out/report.html");
  EXPECT_EQ(count(page, "<svg"), 3);
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page,
              HasSubstr(">=1+1,&quot;x&quot; &lt;script&gt;&amp;amp; `touch &quot;$RAN&quot;` "
                        "&#39;; !touch &quot;$RAN&quot;; &#39; %n%s \\ @m | set output</text>"));
  EXPECT_THAT(get("out/measurements.csv"), HasSubstr(R"(,failed,"'=1+1,""x"" <script>)"));

  ftgc({"publish", scratch / "out", "--out", scratch / "site"});
  EXPECT_THAT(get("site/trial/README.md"), Not(ContainsRegex("[^\\](<script|`)")));
}

TEST_F(Reports, PublishingOneAgainKeepsTheOthers) {
  ftgc(
      trial("rounds = 3\n[[sweep]]\nworkload = 'steady'\n[[section]]\nquestion = 'Fast?'\n"
            "answer = [{kind = 'value', label = 'Speed', measure = 'ns_per_op', at_most = 1500}]"));
  ftgc({"publish", stored, scratch / "out", "--out", scratch / "site"});
  const std::string own_page = get("site/crossing/README.md");
  EXPECT_THAT(get("site/README.md"), HasSubstr("| Q? | 1 | 0 | 0 |"));

  put("slowdown", "2");
  ftgc({"run", scratch / "trial.toml", "--out", scratch / "out", "--fresh"});
  ftgc({"publish", scratch / "site/crossing", scratch / "out", "--out", scratch / "site"});
  EXPECT_EQ(get("site/crossing/README.md"), own_page);
  EXPECT_THAT(get("site/README.md"),
              ContainsRegex("Targets missed.*Speed.*2002.*missed.*\\(crossing/figure-3.svg\\)"));
  EXPECT_THAT(get("site/crossing/figure-3.svg"), testing::StartsWith("<svg"));
}

TEST_F(Command, WithoutGnuplotAReportHasAllButItsFigures) {
  const Outcome outcome = run_process({program, "report", stored, "--out", scratch}, {},
                                      {.environment = Names{"PATH=/nowhere"}});
  EXPECT_THAT(outcome.output, HasSubstr("cannot run gnuplot"));
  EXPECT_THAT(get("report.html"), HasSubstr("turns worse"));
}

TEST_F(Command, ADamagedOrLaterResultIsRefusedWithItsCause) {
  const std::string text = read_file(stored);
  const auto with = [&](const char* from, const char* to) {
    return put("edited.json", absl::StrReplaceAll(text, {{from, to}}));
  };
  EXPECT_THAT(refusal({"report", with("\"version\":1", "\"version\":2")}), HasSubstr("version 2"));
  EXPECT_THAT(refusal({"report", with("\"session\":0", "\"session\":9")}), HasSubstr("damaged"));
  EXPECT_THAT(refusal({"report", put("cut.json", text.substr(0, 999))}), HasSubstr("parse error"));
  EXPECT_THAT(refusal({"report", put("list.json", "[]")}), HasSubstr("not a result"));
  EXPECT_THAT(refusal({"report", scratch}), HasSubstr("result.json: No such file"));
  EXPECT_THAT(refusal({"publish", with("\"crossing\"", "\"../up\""), "--out", scratch / "site"}),
              HasSubstr("needs a name"));
}

TEST(Scale, HoldsItsValuesAndHasAFewTicksWhateverTheyAre) {
  for (const double least : {-7.0, 0.0, 1e-7, 0.97, 1.0, 41.0, 3e9}) {
    for (const double span : {0.0, 1e-3, 1.0, 55.0, 1e12}) {
      for (const bool log : {false, least > 0}) {
        const Scale scale = measured_scale({least, least + span}, log);
        EXPECT_GE(scale.share(least), 0) << least << " + " << span;
        EXPECT_LE(scale.share(least + span), 1) << least << " + " << span;
        EXPECT_THAT(scale.ticks.size(), testing::AllOf(testing::Ge(2), testing::Le(9)))
            << least << " + " << span;
      }
    }
  }
}

}  // namespace
}  // namespace cli
