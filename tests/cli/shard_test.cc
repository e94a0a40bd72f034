#include "experiments/cli/result/store.h"
#include "tests/cli/command.h"

namespace cli {
namespace {

const std::string sweep = R"(rounds = 3
[[sweep]]
workload = ['steady', 'other']
runtime = ['biased', 'gil']
threads = [1, 2]
)";

class Shards : public Mocked {
 protected:
  // Gives how many points it measured.
  std::size_t run_shard(const std::string& body, const std::string& index,
                        const std::string& count) {
    ftgc(trial(body, index, {"--shard", index + "/" + count, "--fresh"}));
    return load_result(scratch / index).measurements() / 3;
  }

  Names merging(Names shards) const {
    for (std::string& shard : shards) shard = scratch / shard;
    shards.insert(shards.begin(), {"merge", "--out", scratch / "merged"});
    return shards;
  }
};

TEST_F(Shards, MergeToWhatOneRunGives) {
  for (const char* index : {"1", "2", "3", "4"}) EXPECT_EQ(run_shard(sweep, index, "4"), 2);
  ftgc(merging({"3", "1", "4", "2"}));
  ftgc(trial(sweep, "whole"));
  EXPECT_EQ(get("merged/summary.csv"), get("whole/summary.csv"));

  const Result merged = load_result(scratch / "merged");
  std::map<int, std::set<Axes>> work_by_session;
  for (const Point& point : merged.points) {
    work_by_session[point.measurements.at(0).session].insert(
        only(point.axes, {"workload", "threads"}));
  }
  EXPECT_EQ(work_by_session.size(), 4);
  for (const auto& [session, work] : work_by_session) EXPECT_EQ(work.size(), 1);
}

TEST_F(Shards, KeepTogetherWhatASectionCompares) {
  const std::string body = sweep + R"([[section]]
question = 'Q'
[[section.answer]]
kind = 'value'
measure = 'ns_per_op'
versus = {threads = 1}
)";
  EXPECT_EQ(run_shard(body, "1", "3"), 4);
  EXPECT_EQ(run_shard(body, "2", "3"), 4);
  EXPECT_EQ(run_shard(body, "3", "3"), 0);
  for (const Point& point : load_result(scratch / "1").points) {
    EXPECT_EQ(point.measurements.empty(), point.axes.at("workload") == "other");
  }
  ftgc(merging({"1", "2", "3"}));
}

TEST_F(Shards, ThatAreAbsentRepeatedOrForeignAreNamed) {
  run_shard(sweep, "1", "2");
  EXPECT_THAT(ftgc(merging({"1"}), 3), HasSubstr("only shard 1 of 2"));
  EXPECT_THAT(refusal(merging({"1", "1"})), HasSubstr("shard 1 is given twice"));
  run_shard(sweep, "2", "3");
  EXPECT_THAT(refusal(merging({"1", "2"})), HasSubstr("numbers of shards differ"));
  run_shard(sweep + "set.size = 1", "2", "2");
  EXPECT_THAT(refusal(merging({"1", "2"})), HasSubstr("different experiment"));
  for (const char* bad : {"0/2", "3/2", "2", "a/b"}) {
    EXPECT_THAT(refusal(trial(sweep, "out", {"--shard", bad}), 2), HasSubstr("write I/N"));
  }
}

TEST_F(Shards, MustAgreeOnTheCores) {
  const std::string body = "rounds = 1\n[[sweep]]\nworkload = 'steady'\nthreads = 'to-cores'";
  ftgc(trial(body, "1", {"--shard", "1/2", "--cores", "2"}));
  ftgc(trial(body, "2", {"--shard", "2/2", "--cores", "4"}));
  EXPECT_THAT(refusal(merging({"1", "2"})), HasSubstr("the same --cores"));
}

}  // namespace
}  // namespace cli
