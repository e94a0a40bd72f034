#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/bench/drive.h"

namespace bench {
namespace {

using nlohmann::json;
using testing::HasSubstr;

void echo(Trial& trial) {
  trial.time(trial.whole("nodes"), [] {});
  trial.report("threads", static_cast<double>(trial.threads()));
  trial.report("draw", trial.random().fraction());
}

void time_and_fail(Trial& trial) {
  trial.time(1, [] {});
  Trial::expect("nodes", 3, 4);
}

void report_unlisted(Trial& trial) {
  trial.time(1, [] {});
  trial.report("surprise", 1);
}

Reply ask(const std::vector<const char*>& arguments) {
  const Suite workloads = {{.name = "echo",
                            .about = "Says \"what\" it was told",
                            .unit = "node",
                            .threads = Threads::any,
                            .parameters = {size_parameter("nodes", 1000, 10, 1e6, "Nodes"),
                                           depth_parameter("depth", 16, 4, 20, "Depth"),
                                           whole_parameter("ring", 2, 1, 9, "Ring"),
                                           real_parameter("share", 0.5, 0, 1, "Share")},
                            .figures = {"threads", "draw"},
                            .run = echo},
                           {"wrong", "", "", Threads::one, "", {}, {}, time_and_fail},
                           {"unlisted", "", "", Threads::one, "", {}, {}, report_unlisted},
                           {"paired", "", "", Threads::pairs, "", {}, {}, echo},
                           {"reader", "", "", Threads::one, "a heap snapshot", {}, {}, echo}};
  return bench::ask({"test", "as it comes", false, {}, workloads}, arguments);
}

json echo_with(std::vector<const char*> arguments) {
  arguments.insert(arguments.begin(), {"--workload", "echo"});
  return json::parse(ask(arguments).output);
}

TEST(Driver, ListsItsWorkloads) {
  const json listing = json::parse(ask({"--list"}).output);
  EXPECT_EQ(listing["runtime"], "test");
  EXPECT_EQ(listing["configuration"], "as it comes");
  const json& first = listing["workloads"][0];
  EXPECT_EQ(first["about"], "Says \"what\" it was told");
  EXPECT_EQ(first["threads"], "any");
  EXPECT_EQ(first["figures"], json({"threads", "draw"}));
  EXPECT_EQ(first["parameters"][0], R"({"name": "nodes", "default": 1000, "min": 10, "max": 1000000,
      "whole": true, "scales": true, "about": "Nodes"})"_json);
  EXPECT_EQ(listing["workloads"][4]["input"], "a heap snapshot");
}

TEST(Driver, HandsTheWorkloadItsSetting) {
  const json figures = echo_with({"--threads", "3", "--set", "nodes=1e2"})["figures"];
  EXPECT_EQ(figures["operations"], 100);
  EXPECT_EQ(figures["threads"], 3);
  EXPECT_EQ(figures["draw"], echo_with({"--seed", "1"})["figures"]["draw"]);
  EXPECT_NE(figures["draw"], echo_with({"--seed", "2"})["figures"]["draw"]);
}

TEST(Driver, ScalesDefaultSizesWithinTheirRanges) {
  EXPECT_EQ(echo_with({"--scale", "0.25"})["parameters"],
            R"({"nodes": 250, "depth": 14, "ring": 2, "share": 0.5})"_json);
  EXPECT_EQ(echo_with({"--scale", "1e-9"})["parameters"],
            R"({"nodes": 10, "depth": 4, "ring": 2, "share": 0.5})"_json);
  EXPECT_EQ(echo_with({"--scale", "0.25", "--set", "nodes=400"})["parameters"]["nodes"], 400);
}

TEST(Driver, GivesNoFiguresForAWrongResult) {
  const Reply reply = ask({"--workload", "wrong"});
  EXPECT_EQ(reply.status, failed);
  EXPECT_EQ(reply.output, "");
  EXPECT_EQ(reply.errors, "wrong: nodes: expected 4, found 3\n");
}

TEST(Driver, RefusesAFigureThatTheListingLacks) {
  const Reply reply = ask({"--workload", "unlisted"});
  EXPECT_EQ(reply.status, failed);
  EXPECT_THAT(reply.errors, HasSubstr("surprise"));
}

TEST(Driver, NamesTheCauseOfAMistake) {
  const std::pair<std::vector<const char*>, const char*> mistakes[] = {
      {{}, "--workload"},
      {{"--workload", "absent"}, "no such workload"},
      {{"--workload", "wrong", "--threads", "2"}, "one thread only"},
      {{"--workload", "paired", "--threads", "3"}, "must be even"},
      {{"--workload", "reader"}, "needs --input: a heap snapshot"},
      {{"--workload", "reader", "--input", "absent.json"}, "absent.json"},
      {{"--workload", "echo", "--threads", "0"}, "--threads"},
      {{"--workload", "echo", "--seed", "-1"}, "--seed"},
      {{"--workload", "echo", "--scale", "nan"}, "--scale"},
      {{"--workload", "echo", "--set", "nodes"}, "NAME=VALUE"},
      {{"--workload", "echo", "--set", "Nodes=10"}, "nodes, depth, ring, share"},
      {{"--workload", "echo", "--set", "nodes=9"}, "from 10 to 1000000"},
      {{"--workload", "echo", "--set", "nodes=10.5"}, "whole number"},
      {{"--workload", "echo", "--set", "share=nan"}, "from 0 to 1"},
      {{"--workload", "echo", "--set", "ring=1", "--set", "ring=2"}, "set twice"}};
  for (const auto& [arguments, cause] : mistakes) {
    const Reply reply = ask(arguments);
    EXPECT_EQ(reply.status, misused) << cause;
    EXPECT_EQ(reply.output, "");
    EXPECT_THAT(reply.errors, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace bench
