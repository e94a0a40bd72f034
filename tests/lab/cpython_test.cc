// Compares the engine with free-threaded CPython, step by step.
#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "experiments/cli/process.h"
#include "tests/lab/play.h"
#include "tests/lab/random_scene.h"
#include "tests/support/dice.h"

namespace cli::lab {
namespace {

using Lines = std::vector<std::string>;

// Neither promises the order of deaths within a step, and CPython does not count the revived.
std::vector<Lines> steps_of(const std::string& transcript) {
  std::vector<Lines> steps;
  for (const auto line : absl::StrSplit(transcript, '\n', absl::SkipEmpty())) {
    if (steps.empty() || line[0] == '>') steps.emplace_back();
    if (!absl::StartsWith(line, "  revived ")) steps.back().emplace_back(line);
  }
  for (Lines& step : steps) std::sort(step.begin() + 1, step.end());
  return steps;
}

// The first step that differs, or nothing.
std::string mismatch(const std::string& ours, const std::string& theirs) {
  const std::vector<Lines> left = steps_of(ours);
  const std::vector<Lines> right = steps_of(theirs);
  if (left.size() != right.size()) return "CPython ran another number of steps";
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (left[index] == right[index] || right[index].back() == "  not on CPython") continue;
    return absl::StrCat("step ", index + 1, " on ftgc:\n", absl::StrJoin(left[index], "\n"),
                        "\nand on CPython:\n", absl::StrJoin(right[index], "\n"));
  }
  return "";
}

class CPython : public testing::Test {
 protected:
  void SetUp() override {
    if (std::string_view(FTGC_CPYTHON).empty())
      GTEST_SKIP() << "set FTGC_TEST_CPYTHON to CPython 3.14t";
  }

  static Lines transcripts(const Lines& scenes) {
    const Outcome outcome = run_process({FTGC_CPYTHON, "-I", "-S", "-X", "utf8", CPYTHON_PROGRAM},
                                        {}, {.input = absl::StrJoin(scenes, "\f")});
    EXPECT_TRUE(outcome.succeeded());
    Lines all = absl::StrSplit(outcome.output, '\f');
    all.resize(scenes.size());
    return all;
  }

  static std::string on_cpython(const std::string& scene) { return transcripts({scene})[0]; }

  // A report for each scene that differs.
  static Lines compare(uint64_t first_seed, std::size_t count, bool revive_watched) {
    Lines scenes;
    Lines ours;
    for (std::size_t index = 0; index < count; ++index) {
      const Played played = play_random_scene(first_seed + index, revive_watched);
      scenes.push_back(played.scene);
      ours.push_back(played.transcript);
    }
    const Lines theirs = transcripts(scenes);
    Lines reports;
    for (std::size_t index = 0; index < count; ++index) {
      if (const std::string what = mismatch(ours[index], theirs[index]); !what.empty()) {
        reports.push_back(
            absl::StrCat("seed ", first_seed + index, ", ", what, "\nThe scene:\n", scenes[index]));
      }
    }
    return reports;
  }
};

// In parts, which CTest runs side by side.
class RandomScenes : public CPython, public testing::WithParamInterface<int> {};

TEST_P(RandomScenes, GoAlike) {
  constexpr std::size_t count = 500;
  const ftgc::test::Dice names_the_seed;
  const Lines reports = compare(
      ftgc::test::seed() * 10'000 + count * static_cast<std::size_t>(GetParam()), count, false);
  EXPECT_EQ(reports.size(), 0) << reports.front();
}

INSTANTIATE_TEST_SUITE_P(CPython, RandomScenes, testing::Range(0, 4));

TEST(RandomScene, ReachesEachKindOfEvent) {
  std::string all;
  for (uint64_t seed = 0; seed < 100; ++seed) all += play_random_scene(seed).transcript;
  for (const char* event :
       {"  collected 3", "  revived 2", "  finalizer of", "  on_death action of",
        "  exception ignored", "  freed Int", "> bob: collect"}) {
    EXPECT_TRUE(absl::StrContains(all, event)) << event;
  }
}

TEST_F(CPython, TheComparisonFindsARealDifference) {
  EXPECT_THAT(compare(0, 100, true), testing::Contains(testing::StartsWith("seed ")));
}

TEST_F(CPython, ExamplesGoAlikeButForTheListedDifferences) {
  Lines differing;
  for (const auto& file : example_scenes()) {
    const std::string scene = read_file(file);
    if (!mismatch(play(scene), on_cpython(scene)).empty()) differing.push_back(file.stem());
  }
  EXPECT_THAT(differing, testing::UnorderedElementsAre("ephemeron", "thresholds"));
}

TEST_F(CPython, KeepsWeakReferencesToAnObjectRevivedByCount) {
  const std::string scene = "a = new\nw = weak a\nfinalizer a: b = self\ndel a\nprint w";
  EXPECT_THAT(play(scene), testing::EndsWith("> print w\n  none\n"));
  EXPECT_THAT(on_cpython(scene), testing::EndsWith("> print w\n  Object#1\n"));
}

}  // namespace
}  // namespace cli::lab
