#include "support/support.h"

namespace ftgc::test {
namespace {

using AbsentOwner = HeapTest;

// Each object twice, so that no drop can take the shortcut for an only reference.
std::vector<Ref<Node>> make_doubly_held(size_t count) {
  auto nodes = make_many<Node>(count);
  for (size_t i = 0; i < count; ++i) nodes.push_back(nodes[i]);
  return nodes;
}

TEST_F(AbsentOwner, ADetachedOwnerDelaysNothing) {
  auto only = make_many<Node>(100);
  auto shared = make_doubly_held(100);
  on_thread([&] {
    only.clear();
    shared.clear();
    EXPECT_EQ(Witness::destroyed(), 200U);
  });
}

TEST_F(AbsentOwner, AnExitedOwnerDelaysNothing) {
  std::vector<Ref<Node>> nodes;
  on_thread([&] { nodes = make_doubly_held(100); });
  nodes.clear();
  EXPECT_EQ(Witness::destroyed(), 100U);
}

TEST_F(AbsentOwner, EachObjectDiesOnceIfTheOwnerWakesMidway) {
  std::vector<Ref<Node>> nodes;
  run_race(500, {.prepare = [&] { nodes = make_doubly_held(100); },
                 .ours =
                     [] {
                       for (int i = 0; i < 20; ++i) const Detached detached;
                     },
                 .theirs = [&] { nodes.clear(); },
                 .check = [] { EXPECT_EQ(Witness::alive(), 0U); }});
}

// A late write by the merging thread would corrupt the free list or the next object in the cell.
TEST_F(AbsentOwner, ACellMayBeReusedAsSoonAsItsMergeIsPublished) {
  Ref<Node> ours, theirs;
  run_race(2000, {.prepare =
                      [&] {
                        ours = make<Node>();
                        theirs = nullptr;
                        on_thread([&] { theirs = ours; });
                      },
                  .ours = [&] { ours = make<Node>(); },
                  .theirs = [&] { theirs = make<Node>(); },
                  .check =
                      [&] {
                        EXPECT_EQ(refcount(ours) + refcount(theirs), 2U);
                        EXPECT_EQ(Witness::alive(), 2U);
                      }});
}

TEST_F(AbsentOwner, ThreadsMayMergeForItAtTheSameTime) {
  constexpr size_t count = 20'000;
  std::array<std::vector<Ref<Node>>, 3> nodes;
  nodes.front() = make_many<Node>(count);
  nodes.fill(nodes.front());
  in_parallel(nodes.size(), [&](size_t thread) { nodes[thread].clear(); });
  EXPECT_EQ(Witness::destroyed(), count);
  EXPECT_EQ(live_objects(), 0U);
}

}  // namespace
}  // namespace ftgc::test
