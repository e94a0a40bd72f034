// `ftgc replay`, on the real workers.
#include <fstream>
#include <nlohmann/json.hpp>

#include "experiments/cli/workers.h"
#include "tests/cli/command.h"

namespace cli {
namespace {

// In the sample, the root and its watcher die by count. A ring, its leaf and a loop remain.
TEST_F(Command, ReplayCountsEachKindOfDeathInEveryVariant) {
  for (const std::string& variant : variants()) {
    const auto result = nlohmann::json::parse(
        ftgc({"replay", SAMPLE_SNAPSHOT, "--json", "--variant", variant, "--copies", "50000"}));
    EXPECT_EQ(result.at("variant"), variant);
    EXPECT_EQ(result.at("objects"), 6 * 50000);
    EXPECT_EQ(result.at("edges"), 7 * 50000);
    EXPECT_EQ(result.at("freed_by_count"), 2 * 50000);
    EXPECT_EQ(result.at("collected"), 4 * 50000);
  }
}

TEST_F(Command, ReplayDescribesOneCopyOnBiasedByDefault) {
  const std::string text = ftgc({"replay", SAMPLE_SNAPSHOT});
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
  const auto result = nlohmann::json::parse(ftgc({"replay", file, "--json"}));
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
  EXPECT_THAT(refusal({}, 2), HasSubstr("replay"));
}

TEST_F(Command, FindsItsWorkersThroughALinkButNotFromACopy) {
  program = scratch / "link";
  fs::create_symlink(FTGC_COMMAND, program);
  EXPECT_THAT(ftgc({"replay", SAMPLE_SNAPSHOT}), HasSubstr("6 objects"));

  program = scratch / "bin" / "ftgc";
  fs::create_directory(program.parent_path());
  fs::copy_file(FTGC_COMMAND, program);
  EXPECT_THAT(refusal({"replay", SAMPLE_SNAPSHOT}), HasSubstr("libexec/ftgc/replay-biased"));
}

TEST(Process, IsKilledAtItsLimitEvenIfItClosedItsOutput) {
  const std::chrono::milliseconds limit(50);
  EXPECT_TRUE(run_process({"/bin/sh", "-c", "exec sleep 600"}, limit).timed_out);
  EXPECT_TRUE(run_process({"/bin/sh", "-c", "exec sleep 600 >&-"}, limit).timed_out);
  EXPECT_FALSE(run_process({"/bin/sh", "-c", "true"}, std::chrono::minutes(1)).timed_out);
}

}  // namespace
}  // namespace cli
