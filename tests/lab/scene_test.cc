#include <absl/strings/str_replace.h>

#include "experiments/cli/lab/limits.h"
#include "tests/lab/play.h"

namespace cli::lab {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string repeated(const std::string& pattern, std::size_t times) {
  std::string text;
  for (std::size_t index = 0; index < times; ++index) {
    text += absl::StrReplaceAll(pattern, {{"$", absl::StrCat(index)}});
  }
  return text;
}

TEST(Scene, EachExamplePrintsItsOutFile) {
  ASSERT_THAT(example_scenes(), testing::Not(testing::IsEmpty()));
  for (std::filesystem::path file : example_scenes()) {
    const std::string transcript = play(read_file(file));
    EXPECT_EQ(transcript, read_file(file.replace_extension(".out"))) << file;
  }
}

TEST(Scene, LineEndsMarksAndBlanksChangeNothing) {
  const std::string plain = play("a = new\ndel a\n");
  EXPECT_EQ(plain, "> a = new\n  made Object#1\n> del a\n  freed Object#1\n");
  EXPECT_EQ(play("\xEF\xBB\xBF"
                 "a = new\r\n\r\n\tdel a  # gone\r\n"),
            plain);
  EXPECT_EQ(play("a = new\rdel a"), plain);
}

TEST(Scene, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"colect", "there is no statement 'colect'"},
      {"DEL a", "write 'del' in lower case"},
      {"del b", "there is no name 'b'"},
      {"b =", "expected a value, but found the end of the line"},
      {"del a a", "expected the end of the line, but found 'a'"},
      {"list = a", "'list' is a keyword, not a name"},
      {"b = 9223372036854775808", "expected a 64-bit integer, but found '9223372036854775808'"},
      {"collect 3", "expected a generation from 0 to 2, but found '3'"},
      {"print \"open", "the string has no closing \""},
      {"print “a”", "unexpected character '“'; outside strings and comments, write ASCII"},
      {"print \"\xE9\"", "this is not plain UTF-8 text; save the scene as UTF-8"},
      {"print a.next", "Object#1 has no field 'next'"},
      {"xs.next = a", "List#2 has no fields"},
      {"print xs[0]", "there is no index 0 in a list of 0"},
      {"add xs weak a", "only a name or a field can hold a weak reference"},
      {"add a a", "Object#1 is neither a list nor a weak_set"},
      {"finalizer xs", "List#2 cannot have a finalizer; use on_death"},
      {"finalizer a: collect",
       "a finalizer or an action may only assign, del, add, print or throw"},
      {"throw \"x\"", "throw belongs in a finalizer or an action"},
      {"end", "there is no scope to end"},
      {"other: del b", "there is no name 'b'"},
      {"finalizer a: print b\ndel a", "there is no name 'b'"},
  };
  for (const auto& [line, message] : cases) {
    EXPECT_EQ(play("a = new\nxs = list\n\n" + line), "4: " + message);
  }
}

TEST(Scene, LimitsAreRefused) {
  EXPECT_EQ(play(repeated("\n", most_lines + 1)), "10001: a scene may have at most 10000 lines");
  EXPECT_EQ(play(repeated("a[", 300)), "1: a line may have at most 500 bytes");
  EXPECT_EQ(play(repeated("t$: a = new\n", most_threads)),
            "16: a scene may have at most 16 threads");
  EXPECT_EQ(play(repeated("a$ = new\n", most_objects + 1)),
            "1001: a scene may have at most 1000 objects at once");
}

TEST(Scene, AStatementsKeywordCanBeAName) {
  EXPECT_THAT(play("count = new\ncount.end = count\ncount count.end"), EndsWith("count 2\n"));
}

TEST(Scene, AFinalizerSeesOnlyTheOutermostScope) {
  EXPECT_EQ(play("scope\nb = new\na = new\nfinalizer a: print b\ndel a"),
            "4: there is no name 'b'");
  EXPECT_THAT(play("scope\na = new\nfinalizer a: b = self\nend\nprint b"),
              EndsWith("  Object#1\n"));
}

TEST(Scene, FrozenDeferredAndImmortalObjectsSaySo) {
  EXPECT_THAT(
      play("a = new\na.me = a\nw = weak a\ndel a\nfreeze\ncollect\nwhy w\nunfreeze\ncollect"),
      EndsWith(
          "> why w\n  frozen: Object#1\n> unfreeze\n> collect\n  freed Object#1\n  collected 1\n"));
  EXPECT_THAT(play("a = new\ndefer a\nw = weak a\ndel a\nwhy w"),
              EndsWith("  deferred, until a collection: Object#1\n"));
  EXPECT_THAT(play("a = new\nimmortal a\ndel a\ncollect\nshow"),
              EndsWith("  Object#1: immortal\n"));
}

TEST(Scene, AWaitingOwnerDelaysNoDeath) {
  EXPECT_THAT(play("alice: a = new\nalice: b = a\nbob: del a\nbob: del b"),
              HasSubstr("> bob: del b\n  freed Object#1\n"));
}

}  // namespace
}  // namespace cli::lab
