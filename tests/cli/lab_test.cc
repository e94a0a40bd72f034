#include "experiments/cli/process.h"
#include "tests/cli/command.h"

namespace cli {
namespace {

using Lab = Command;

TEST_F(Lab, PlaysASceneAndWritesAPage) {
  EXPECT_EQ(ftgc({"lab", put("one.scene", "a = new Bag\n"), "--html", scratch / "one.html"}),
            "> a = new Bag\n  made Bag#1\n");
  EXPECT_THAT(get("one.html"), HasSubstr(">Bag#1</text>"));
}

TEST_F(Lab, AMistakeLeavesTheOldPage) {
  const std::string page = put("one.html", "old");
  EXPECT_THAT(refusal({"lab", put("one.scene", "a = new\nb ="), "--html", page}),
              HasSubstr("one.scene:2: expected a value"));
  EXPECT_EQ(get("one.html"), "old");
}

TEST_F(Lab, RefusesBadPathsBeforeItStarts) {
  const std::string scene = put("one.txt", "a = new");
  EXPECT_THAT(refusal({"lab", scene, "--html", scene}), HasSubstr("would write over a scene"));
  EXPECT_THAT(refusal({"lab", scene, "--html", scratch / "no/page"}), HasSubstr("No such file"));
  EXPECT_THAT(refusal({"lab", scratch / "none.scene"}), HasSubstr("none.scene: No such file"));
  EXPECT_THAT(refusal({"lab", put("empty.scene", "# only this")}), HasSubstr("has no statement"));
}

TEST_F(Lab, ASessionGoesOnAfterAMistake) {
  const Outcome outcome =
      run_process({program, "lab", "-i", put("one.scene", "a = new\n")}, {},
                  {.input = "del b\nhelp\ndel a\nquit\nb = new\n", .capture_errors = true});
  EXPECT_EQ(outcome.errors, "line 2: there is no name 'b'\n");
  EXPECT_THAT(outcome.output, HasSubstr("PLACE = VALUE"));
  EXPECT_THAT(outcome.output, testing::EndsWith("> del a\n  freed Object#1\n"));
  EXPECT_EQ(outcome.status, 1);
}

}  // namespace
}  // namespace cli
