// A workload must notice when the runtime under it goes wrong.
#include <gmock/gmock.h>

#include "bench/suites/suites.h"
#include "tests/bench/drive.h"
#include "tests/bench/faulty.h"

namespace bench {
namespace {

using Names = std::initializer_list<const char*>;

Reply run(const char* name, Fault fault) {
  Faulty::fault = fault;
  Faulty::leaked.store(nullptr);
  const Worker worker{
      .runtime = "faulty",
      .configuration = "",
      .probes = {.live_objects = Faulty::live_objects},
      .workloads = joined({micro_suite(), heap_suite(), standard_suite(), containers_suite()})};
  const char* const threads = std::string_view(name) == "hand_off" ? "2" : "1";
  return ask(worker, {"--workload", name, "--threads", threads, "--scale", "0.002"});
}

void expect_failure(const char* name, Fault fault, const char* complaint) {
  const Reply reply = run(name, fault);
  EXPECT_EQ(reply.status, failed) << name;
  EXPECT_EQ(reply.output, "") << name;
  EXPECT_THAT(reply.errors, testing::HasSubstr(complaint));
}

void expect_noticed(Fault fault, Names names, const char* complaint) {
  for (const char* name : names) {
    EXPECT_EQ(run(name, Fault::none).errors, "");
    expect_failure(name, fault, complaint);
  }
}

TEST(Checks, NoticeOneLeakedObject) {
  expect_noticed(
      Fault::leaks,
      {"copy_owned", "copy_shared", "weak_owned", "atomic_load", "make_and_drop", "grow_heap",
       "hand_off", "collect_tree", "binary_trees", "gcbench", "splay", "gc_traversal"},
      "live objects");
}

TEST(Checks, NoticeLostFields) {
  expect_noticed(Fault::forgets_fields, {"binary_trees", "grow_heap"}, "nodes of the");
  expect_noticed(Fault::forgets_fields, {"collect_tree"}, "what survived");
}

TEST(Checks, NoticeAWeakReferenceThatDiesEarly) {
  expect_noticed(Fault::loses_weak_targets, {"weak_owned", "weak_shared"}, "succeeded");
}

TEST(Checks, NoticeTheWrongElement) {
  expect_noticed(Fault::confuses_keys, {"dict_get_int", "dict_peek_int"}, "checksum");
  expect_noticed(Fault::confuses_keys, {"dict_insert"}, "each key has its node");
}

TEST(Checks, NoticeCyclesThatAreNeverFreed) {
  for (const char* name : {"short_cycles", "collect_graph", "collect_rings", "gc_collect"}) {
    expect_failure(name, Fault::none, "live objects");
  }
}

}  // namespace
}  // namespace bench
