#include "bench/snapshot/snapshot.h"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

namespace bench::snapshot {
namespace {

using testing::HasSubstr;
using Lists = std::vector<std::vector<std::uint32_t>>;

std::string sample() {
  std::ifstream file(SAMPLE_SNAPSHOT);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Node 4's only edge is weak, and node 5 points at itself twice.
Lists sample_lists() { return {{1, 4}, {2}, {1, 3}, {}, {}, {5, 5}}; }

std::string sample_with(const char* before, const char* after) {
  return absl::StrReplaceAll(sample(), {{before, after}});
}

Lists parse_lists(const std::string& text) {
  const Graph graph = parse_snapshot(text);
  Lists lists;
  for (std::size_t node = 0; node < graph.nodes(); ++node) {
    lists.emplace_back(graph.targets_of(node).begin(), graph.targets_of(node).end());
  }
  return lists;
}

std::string complaint(const std::string& text) {
  try {
    parse_snapshot(text);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Snapshot, KeepsEveryEdgeThatIsNotWeak) { EXPECT_EQ(parse_lists(sample()), sample_lists()); }

TEST(Snapshot, TakesTheLayoutFromTheHeaderWhereverItStands) {
  EXPECT_EQ(parse_lists(R"({
    "edges": [2,1, 0,0, 0,1], "nodes": [1,7, 2,8],
    "snapshot": {"edge_count": 3, "node_count": 2, "meta": {
      "node_fields": ["edge_count", "id"],
      "edge_fields": ["to_node", "type"], "edge_types": ["node", ["weak", "context"]]}}})"),
            (Lists{{1}, {0}}));
}

TEST(Snapshot, MayHaveNoWeakType) {
  EXPECT_EQ(parse_snapshot(sample_with("\"weak\"", "\"hidden\"")).edges(), 8);
}

TEST(Snapshot, ReadsTheSameAfterAWindowsEditor) {
  EXPECT_EQ(parse_lists("\xef\xbb\xbf" + sample_with("\n", "\r\n")), sample_lists());
}

TEST(Snapshot, CutAnywhereIsCalledTruncated) {
  const std::string text = sample();
  for (std::size_t size = 1; size <= text.rfind('}'); ++size) {
    EXPECT_THAT(complaint(text.substr(0, size)), HasSubstr("truncated")) << "at byte " << size;
  }
}

TEST(Snapshot, ForeignFilesAreNamed) {
  EXPECT_THAT(complaint(""), HasSubstr("it is empty"));
  EXPECT_THAT(complaint("name,size\n"), HasSubstr("does not begin with a JSON object"));
  EXPECT_THAT(complaint("\x1f\x8b\x08"), HasSubstr("compressed"));
  EXPECT_THAT(complaint("\xff\xfe{"), HasSubstr("UTF-16"));
  EXPECT_THAT(complaint(sample_with("é", "\xe9")), HasSubstr("UTF-8"));
  EXPECT_THAT(complaint(R"({"nodes": [], "samples": []})"), HasSubstr("has no \"snapshot\""));
  EXPECT_THAT(complaint(R"({"snapshot": 3})"), HasSubstr("\"snapshot\" is not an object"));
  EXPECT_THAT(complaint(sample() + sample()), HasSubstr("more text follows"));
  EXPECT_THAT(complaint(sample() + "done\n"), HasSubstr("more text follows"));
}

TEST(Snapshot, DamageIsNamed) {
  const struct {
    const char* before;
    const char* after;
    const char* message;
  } damages[] = {
      {"\"edge_fields\"", "\"other\"", "no snapshot/meta/edge_fields"},
      {"\"to_node\"", "\"to\"", "does not list \"to_node\""},
      {"\"edges\"", "\"other\"", "has no \"edges\""},
      {"\"node_count\": 6", "\"node_count\": -6", "node_count is not a count"},
      {"\"node_count\": 6", "\"node_count\": 18446744073709551615", "holds 18 numbers"},
      {"0,5,15]", "0,5]", "promises 8 edges of 3 numbers each"},
      {"0,5,15]", "0,5,18]", "edge 7 points at offset 18, past the last of 6 nodes"},
      {"0,5,15]", "0,5,4294967296]", "past the last"},
      {"0,5,15]", "0,5,14]", "in the middle of a node"},
      {"0,5,15]", "0,5,-3]", "edges[23] is not a whole number"},
      {"0,5,15]", "0,5,1.5]", "edges[23] is not a whole number"},
      {"0,5,15]", "3,5,15]", "edge 7 has type 3"},
      {"0,5,15]", "0,5 15]", "malformed JSON"},
      {"0,5,2]", "0,5,3]", "node 5 claims 3 edges, but only 2 are left"},
      {"0,5,2]", "0,5,1]", "claim only 7 of the 8 edges"},
  };
  for (const auto& [before, after, message] : damages) {
    EXPECT_THAT(complaint(sample_with(before, after)), HasSubstr(message));
  }
}

TEST(Graph, RootsAreTheNodesThatEarlierOnesDoNotReach) {
  EXPECT_THAT(find_roots(parse_snapshot(sample())), testing::ElementsAre(0, 5));
  const Graph backwards{.first_edge = {0, 0, 1, 3, 3}, .targets = {0, 1, 3}};
  EXPECT_THAT(find_roots(backwards), testing::ElementsAre(0, 1, 2));
  EXPECT_THAT(find_roots(Graph()), testing::IsEmpty());
}

TEST(Graph, FindingRootsNeedsNoDeepStack) {
  Graph chain;
  for (std::uint32_t next = 1; next <= 1'000'000; ++next) {
    chain.targets.push_back(next % 1'000'000);
    chain.first_edge.push_back(next);
  }
  EXPECT_THAT(find_roots(chain), testing::ElementsAre(0));
}

TEST(Graph, CopiesThatCannotFitAreRefused) {
  const Graph graph = parse_snapshot(sample());
  EXPECT_NO_THROW(refuse_if_too_large(graph, 1'000, 64, 8));
  EXPECT_THAT([&] { refuse_if_too_large(graph, SIZE_MAX, 64, 8); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("too large")));
}

}  // namespace
}  // namespace bench::snapshot
