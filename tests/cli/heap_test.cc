// `ftgc heap`, on snapshots that the engine's writer and Node write.
#include <absl/strings/str_replace.h>
#include <ftgc/heap_analysis.h>

#include <sstream>

#include "experiments/cli/process.h"
#include "tests/cli/command.h"

namespace cli {
namespace {

using ftgc::EdgeKind;

std::string text_of(const ftgc::HeapGraph& graph) {
  std::ostringstream out;
  ftgc::write_snapshot(graph, out);
  return out.str();
}

// A server holds a session and a map. The session is the key of a buffer, and watches one of two
// nodes that are garbage. In the file, two groups of roots have the ids 3 and 5, and these objects
// have 7, 9 and so on.
std::string sample(const std::string& server = "Server") {
  return text_of(
      {.type_names = {server, "Session", "Map", "Buffer", "Node"},
       .nodes = {{.size = 16, .outside = 1},
                 {.size = 32, .type = 1},
                 {.size = 64, .type = 2},
                 {.size = 1000, .type = 3},
                 {.size = 24, .type = 4},
                 {.size = 24, .type = 4}},
       .edges =
           {{1}, {2}, {4, ftgc::no_node, EdgeKind::weak}, {3, 1, EdgeKind::ephemeron}, {5}, {4}},
       .first_edge = {0, 2, 3, 4, 4, 5, 6}});
}

TEST_F(Command, HeapPrintsCensusRetainersAndCycles) {
  const std::string text = ftgc({"heap", put("a", sample()), "--top", "3"});
  EXPECT_THAT(text, HasSubstr("6 objects of 5 types, 1160 bytes"));
  EXPECT_THAT(text, ContainsRegex("Buffer +1 +1000\nMap +1 +64\nNode +2 +48\nand 2 more"));
  EXPECT_THAT(text, ContainsRegex("Server @7 +\\(held from outside\\) @3 +16 +1112\n"
                                  "Session @9 +Server @7 +32 +1032\n"));
  EXPECT_THAT(text, ContainsRegex("Node @15 +2 Node +2 +48\n"));
}

TEST_F(Command, HeapSaysWhyAnObjectIsAlive) {
  const std::string file = put("a", sample());
  EXPECT_THAT(
      ftgc({"heap", file, "--object", "13"}),
      HasSubstr("(held from outside) @3\n  -> Server @7\n  -> Session @9\n  -> Buffer @13\n"));
  EXPECT_THAT(ftgc({"heap", file, "--object", "17"}), HasSubstr("(unreachable cycles)"));
  EXPECT_THAT(refusal({"heap", file, "--object", "4"}), HasSubstr("no object @4"));
}

TEST_F(Command, ReplayReadsWhatTheEngineWrites) {
  EXPECT_THAT(ftgc({"replay", put("a", sample())}), HasSubstr("7 freed by count, 2 collected"));
}

TEST_F(Command, HeapDrawsAPartAndNamesStayText) {
  const std::string file = put("a", sample("T<'\"', \\N>&lt;\x1b[2J\n\xff"));
  EXPECT_THAT(ftgc({"heap", file, "--draw", scratch / "a.SVG"}), Not(HasSubstr("\x1b")));
  const std::string picture = get("a.SVG");
  EXPECT_THAT(picture, HasSubstr("T&lt;&#39;&quot;&#39;, \\N&gt;&amp;lt;\\x1b[2J\\x0a\uFFFD @7"));
  EXPECT_THAT(picture, HasSubstr("stroke-dasharray"));

  ftgc({"heap", file, "--draw", scratch / "a.dot", "--object", "9", "--limit", "1"});
  EXPECT_THAT(get("a.dot"), HasSubstr("Session @9\\n32 bytes, retains 1032\\nedges not drawn: 2"));
  EXPECT_THAT(get("a.dot"), Not(HasSubstr("->")));
  EXPECT_THAT(refusal({"heap", file, "--draw", scratch / "a.gif"}), HasSubstr(".svg"));
}

TEST_F(Command, HeapCopesWithNoObjects) {
  const std::string file = put("a", text_of({}));
  EXPECT_THAT(ftgc({"heap", file}), HasSubstr("0 objects of 0 types"));
  ftgc({"heap", file, "--draw", scratch / "a.dot"}, 1);
  EXPECT_THAT(errors, HasSubstr("no object to draw"));
}

TEST_F(Command, HeapCopesWithARingOfAMillion) {
  constexpr ftgc::NodeId length = 1'000'000;
  ftgc::HeapGraph ring{.type_names = {"Link"}};
  for (ftgc::NodeId node = 0; node < length; ++node) {
    ring.nodes.push_back({.size = 16, .outside = node == 0 ? 1 : 0});
    ring.edges.push_back({(node + 1) % length});
    ring.first_edge.push_back(node + 1);
  }
  const std::string file = put("a", text_of(ring));
  const std::string text = ftgc({"heap", file});
  EXPECT_THAT(text, ContainsRegex("Link @5 [^\n]* 16 +16000000\n\nCycles"));
  EXPECT_THAT(text, HasSubstr("1000000 Link"));
  EXPECT_THAT(ftgc({"heap", file, "--object", "2000003"}), HasSubstr("-> 999982 others\n"));
}

TEST_F(Command, HeapIgnoresLineEndsAndAByteOrderMark) {
  const std::string windows = "\xef\xbb\xbf" + absl::StrReplaceAll(sample(), {{"\n", "\r\n\r\n"}});
  EXPECT_EQ(ftgc({"heap", put("a", windows)}), ftgc({"heap", put("b", sample())}));
}

TEST_F(Command, HeapNamesWhatIsWrongWithAFile) {
  const auto changed = [&](const char* from, const char* to) {
    return refusal({"heap", put("bad", absl::StrReplaceAll(sample(), {{from, to}}))});
  };
  EXPECT_THAT(changed("self_size", "size"), HasSubstr("does not list \"self_size\""));
  EXPECT_THAT(changed(",\n\"Node\"", ""), HasSubstr("strings[14], but there are only 14"));
  EXPECT_THAT(changed("\"Node\"", "7"), HasSubstr("strings[14] is not a string"));
  EXPECT_THAT(changed("3,10,7,16", "99,10,7,16"), HasSubstr("node 3 has type 99"));
  EXPECT_THAT(changed(",1000,", ",18446744073709551615,"), HasSubstr("more than 2^64 bytes"));
  EXPECT_THAT(changed("\"Node\"]}", "\"No"), HasSubstr("bad: truncated"));
  EXPECT_THAT(refusal({"heap", scratch / "absent"}), HasSubstr("absent: cannot read it"));
}

TEST_F(Command, HeapReadsNodesOwnSnapshot) {
  if (!fs::exists(NODE_COMMAND)) GTEST_SKIP() << "node is not installed";
  const fs::path file = scratch / "real.heapsnapshot";
  ASSERT_TRUE(run_process({NODE_COMMAND, "-e", R"(
      class Crumb {}
      globalThis.crumbs = Array.from({length: 12345}, () => new Crumb);
      require("v8").writeHeapSnapshot(process.argv[1]);)",
                           file})
                  .succeeded());
  EXPECT_THAT(ftgc({"heap", file, "--top", "30"}), ContainsRegex("\nCrumb +12345 "));
}

}  // namespace
}  // namespace cli
