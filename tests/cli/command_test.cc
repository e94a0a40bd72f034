// The ftgc command, run as a user would run it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "experiments/cli/process.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Command : public testing::Test {
 protected:
  void SetUp() override {
    // A shell would trip over this name.
    std::string pattern = testing::TempDir() + "ftgc $(x); 'y' XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    scratch = pattern;
  }
  void TearDown() override { fs::remove_all(scratch); }

  // Gives standard output, and leaves standard error in `errors`.
  std::string run(std::vector<std::string> arguments, int expected_status = 0) {
    arguments.insert(arguments.begin(), program);
    testing::internal::CaptureStderr();
    const Outcome outcome = run_process(std::move(arguments));
    errors = testing::internal::GetCapturedStderr();
    EXPECT_EQ(outcome.signal, 0) << errors;
    EXPECT_EQ(outcome.status, expected_status) << errors;
    return outcome.output;
  }

  std::string refusal(std::vector<std::string> arguments, int expected_status = 1) {
    EXPECT_EQ(run(std::move(arguments), expected_status), "");
    return errors;
  }

  fs::path program = FTGC_COMMAND;
  fs::path scratch;
  std::string errors;
};

// In the sample, the root and its watcher die by count. A ring, its leaf and a loop remain.
TEST_F(Command, ReplayCountsEachKindOfDeathInEveryVariant) {
  for (const std::string& variant : variants()) {
    const auto result = nlohmann::json::parse(
        run({"replay", SAMPLE_SNAPSHOT, "--json", "--variant", variant, "--copies", "50000"}));
    EXPECT_EQ(result.at("variant"), variant);
    EXPECT_EQ(result.at("objects"), 6 * 50000);
    EXPECT_EQ(result.at("edges"), 7 * 50000);
    EXPECT_EQ(result.at("freed_by_count"), 2 * 50000);
    EXPECT_EQ(result.at("collected"), 4 * 50000);
  }
}

TEST_F(Command, ReplayDescribesOneCopyOnBiasedByDefault) {
  const std::string text = run({"replay", SAMPLE_SNAPSHOT});
  EXPECT_THAT(text, HasSubstr("6 objects and 7 edges on biased"));
  EXPECT_THAT(text, HasSubstr("2 freed by count, 4 collected"));
}

TEST_F(Command, ReplayAgreesWithNodeAboutItsOwnHeap) {
  if (!fs::exists(NODE_COMMAND)) GTEST_SKIP() << "node is not installed";
  const fs::path file = scratch / "real.heapsnapshot";
  const Outcome node = run_process({NODE_COMMAND, "-e", R"(
      const file = require("v8").writeHeapSnapshot(process.argv[1]);
      const {snapshot: {meta, node_count}, edges} = JSON.parse(require("fs").readFileSync(file));
      const type = meta.edge_fields.indexOf("type");
      const strong = edges.filter((value, i) =>
          i % meta.edge_fields.length == type && meta.edge_types[type][value] != "weak");
      console.log(JSON.stringify({objects: node_count, edges: strong.length}));)",
                                    file});
  const auto expected = nlohmann::json::parse(node.output);
  const auto result = nlohmann::json::parse(run({"replay", file, "--json"}));
  EXPECT_EQ(result.at("objects"), expected.at("objects"));
  EXPECT_EQ(result.at("edges"), expected.at("edges"));
  EXPECT_GT(result.at("collected"), 0);
}

TEST_F(Command, ReplayNamesTheFileAndWhatIsWrongWithIt) {
  const fs::path file = scratch / "bad.heapsnapshot";
  EXPECT_THAT(refusal({"replay", file}), HasSubstr("No such file"));
  EXPECT_THAT(refusal({"replay", scratch}), HasSubstr("Is a directory"));

  std::ofstream(file) << R"({"snapshot": {"meta")";
  EXPECT_THAT(refusal({"replay", file}), HasSubstr(file.string() + ": truncated"));

  fs::resize_file(file, std::uintmax_t{5} << 30);  // sparse
  EXPECT_THAT(refusal({"replay", file}), HasSubstr("the limit is 4 GiB"));
}

TEST_F(Command, BadFlagsAreRefused) {
  EXPECT_THAT(refusal({"replay", SAMPLE_SNAPSHOT, "--variant", "fast"}, 2), HasSubstr("gil"));
  EXPECT_THAT(refusal({"replay", SAMPLE_SNAPSHOT, "--copies", "0"}, 2), HasSubstr("--copies"));
  EXPECT_THAT(refusal({"headline", "--threads", "1,0"}, 2), HasSubstr("--threads"));
  EXPECT_THAT(refusal({}, 2), HasSubstr("replay"));
}

TEST_F(Command, FindsItsWorkersThroughALinkButNotFromACopy) {
  program = scratch / "link";
  fs::create_symlink(FTGC_COMMAND, program);
  EXPECT_THAT(run({"replay", SAMPLE_SNAPSHOT}), HasSubstr("6 objects"));

  program = scratch / "bin" / "ftgc";
  fs::create_directory(program.parent_path());
  fs::copy_file(FTGC_COMMAND, program);
  EXPECT_THAT(refusal({"replay", SAMPLE_SNAPSHOT}), HasSubstr("libexec/ftgc/replay-biased"));
}

TEST_F(Command, HeadlineFillsEveryTable) {
  const std::string text = run({"headline", "--scale", "0.001", "--rounds", "1", "--threads", "1,2",
                                "--snapshot", SAMPLE_SNAPSHOT});
  EXPECT_THAT(text, ContainsRegex("biased +atomic +gil .*atomic/biased +gil/biased"));
  for (const char* row : {"binary_trees +1", "hand_off +2", "replay_garbage +1"}) {
    EXPECT_THAT(text, ContainsRegex(std::string(row) + "( +[0-9.]+){3}"));
  }
  EXPECT_THAT(text, Not(HasSubstr("std/biased")));
  for (const char* title : {"Time", "Longest pause", "Peak resident", "Resident bytes"}) {
    EXPECT_THAT(text, HasSubstr(title));
  }
}

TEST_F(Command, HeadlineReportsEachTimeOutAndGoesOn) {
  const std::string text =
      run({"headline", "--rounds", "1", "--threads", "1", "--timeout", "1e-6"}, 1);
  EXPECT_THAT(errors, HasSubstr("bench-biased was killed after"));
  EXPECT_THAT(text, HasSubstr("FAILED: grow_heap/threads:1 on biased"));
  EXPECT_THAT(text, HasSubstr("FAILED: collect_rings/threads:1 on gil"));
}

TEST_F(Command, ContainersShowsBothKindsOfReadAndRepeatsNoSlowRow) {
  const std::string text =
      run({"containers", "--scale", "0.0001", "--threads", "1", "--once-over", "0"});
  EXPECT_THAT(text, HasSubstr("Medians of 1 fresh process "));
  EXPECT_THAT(text,
              ContainsRegex("dict_get_str_1k +1( +[0-9.]+){3}.*Reads in a Borrow.*list_get_10 +1"));
  EXPECT_THAT(text, ContainsRegex("shutdown +1( +[0-9.]+){3}"));
  EXPECT_THAT(text, Not(HasSubstr("_10m")));
  EXPECT_THAT(text, Not(HasSubstr("binary_trees")));
}

TEST(Process, IsKilledAtItsLimitEvenIfItClosedItsOutput) {
  const std::chrono::milliseconds limit(50);
  EXPECT_TRUE(run_process({"/bin/sh", "-c", "exec sleep 600"}, limit).timed_out);
  EXPECT_TRUE(run_process({"/bin/sh", "-c", "exec sleep 600 >&-"}, limit).timed_out);
  EXPECT_FALSE(run_process({"/bin/sh", "-c", "true"}, std::chrono::minutes(1)).timed_out);
}

}  // namespace
}  // namespace cli
