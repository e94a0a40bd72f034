#include "experiments/cli/lab/page.h"

#include "experiments/cli/lab/limits.h"
#include "tests/lab/play.h"

namespace cli::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string page_of(const std::string& text, const std::string& title = "T") {
  const Scene scene = parse_scene(text);
  Lab lab;
  Page page;
  for (const Statement& statement : scene.statements) page.add(lab.run(statement));
  return page.html(title, scene.lines);
}

// For each phase of the scene's last step, its name and each object's badge.
std::vector<std::string> phases_of(const std::string& scene) {
  Lab lab;
  Picture before;
  Step step;
  for (const Statement& statement : parse_scene(scene).statements) {
    before = std::exchange(step, lab.run(statement)).after;
  }
  std::vector<std::string> phases;
  for (const Frame& frame : frames_of(before, step)) {
    phases.push_back(frame.phase);
    for (const auto& [id, figure] : frame.picture.figures) {
      phases.back() += "|" + (figure.look == Look::freed ? "gone" : figure.badge);
    }
  }
  return phases;
}

TEST(Page, ACollectionGoesThroughItsPhases) {
  EXPECT_THAT(
      phases_of("held = new\nheld.me = held\na = new\na.me = a\nfinalizer a: saved = self\n"
                "a = new\na.me = a\ndel a\ncollect"),
      ElementsAre("counts|count 2|count 1|count 1", "subtracted|2 − 1 = 1|1 − 1 = 0|1 − 1 = 0",
                  "marked|marked|unreachable|unreachable", "finalizers||finalized|",
                  "revival||revived|", "freed|||gone"));
}

TEST(Page, OldGarbageIsARootOfAYoungCollection) {
  EXPECT_THAT(phases_of("a = new\na.me = a\ncollect\na.young = new\ndel a\ncollect 0"),
              ElementsAre("counts||count 1", "subtracted||1 − 0 = 1", "marked||marked",
                          "finalizers||", "revival||", "freed||"));
}

TEST(Page, ItDrawsTagsCountsWeakEdgesAndGarbage) {
  const std::string html =
      page_of("alice: a = new\nbob: a.me = a\na.back = weak a\nw = weak a\ndel a");
  for (const char* part :
       {"<g class=\"tag name\">", "<g class=\"tag weak\">", "owner alice", "local 1 · shared 1",
        "<g class=\"edge weak\">", "<g class=\"object unreachable\">"}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
  EXPECT_THAT(page_of("a = new"), Not(HasSubstr("<g class=\"object unreachable\">")));
}

TEST(Page, AScenesTextStaysText) {
  const std::string html = page_of(
      "# <u> {{frames}}\na = new \"<u>&\"\nc = weak_values\nc[\"<u>\"] = a\nprint \"<u>\"", "<u>");
  EXPECT_THAT(html, Not(HasSubstr("<u>")));
  EXPECT_THAT(html, HasSubstr(">&lt;u&gt;&amp;#1</text>"));
  EXPECT_THAT(html, HasSubstr("# &lt;u&gt; {{frames}}"));
}

TEST(Page, TooManyObjectsAreRefused) {
  std::string scene;
  for (std::size_t index = 0; index < most_page_objects; ++index)
    absl::StrAppend(&scene, "a", index, " = new\n");
  EXPECT_NO_THROW(page_of(scene));
  EXPECT_THROW(page_of(scene + "b = new"), Mistake);
}

}  // namespace
}  // namespace cli::lab
