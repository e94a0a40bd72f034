#include "support/support.h"

namespace ftgc::test {
namespace {

using Destructor = HeapTest;

// Another thread collects while the destructor of an object with children is inside `vouch`.
void expect_a_collection_during(const std::function<void(Event&)>& vouch) {
  Event inside, collected;
  const Thread collector([&] {
    inside.wait();
    EXPECT_EQ(collect().collected, 0U);
    collected.set();
  });
  make<Actor>(nullptr, [&](Actor& self) {
    inside.set();
    vouch(collected);
    EXPECT_EQ(chain_length(cast<Node>(self.others[0])), 3U);
  })->others.emplace_back(make_ring(3));
  EXPECT_EQ(Witness::destroyed(), 1U);
  EXPECT_EQ(collect().collected, 3U);
}

TEST_F(Destructor, MayWaitDetachedWhileAnotherThreadCollects) {
  expect_a_collection_during(&Event::wait);
}

TEST_F(Destructor, MayLetAnotherThreadCollectAtASafepoint) {
  expect_a_collection_during(&Event::poll);
}

TEST_F(Destructor, MayCollectWhenAReleaseRanIt) {
  make_ring(2);
  Collection result;
  make<Actor>(nullptr, [&](Actor&) { result = collect(); })->others.emplace_back(make<Node>());
  EXPECT_FALSE(result.skipped);
  EXPECT_EQ(result.collected, 2U);
  EXPECT_EQ(Witness::alive(), 0U);
}

struct Allocating : Object {
  ~Allocating() { litter(200); }
};

struct Containers : Object {
  std::map<int, Ref<Allocating>> map;
  std::vector<std::vector<Ref<Allocating>>> rows;
  bool clearing = false;

  void trace(Tracer& visit) {
    EXPECT_FALSE(clearing) << "traced while its containers were half changed";
    if (!clearing) visit(map, rows);
  }

  void fill_and_clear() {
    for (int i = 0; i < 20; ++i) {
      map.emplace(i, make<Allocating>());
      rows.push_back(make_many<Allocating>(2));
    }
    clearing = true;
    map.clear();
    rows.clear();
    clearing = false;
  }
};

TEST_F(Destructor, MayAllocateWhileItsContainerIsClearedAndAnotherThreadCollects) {
  const auto containers = make<Containers>();
  const Repeater collector([] { collect(); });
  while (stats().collections < 30) containers->fill_and_clear();
  EXPECT_TRUE(containers->map.empty());
}

TEST_F(Destructor, StartsNoAutomaticCollectionWhileItsContainerIsCleared) {
  collect_eagerly();
  const auto containers = make<Containers>();
  for (int i = 0; i < 50; ++i) containers->fill_and_clear();
  EXPECT_GT(stats().collections, 0U);
}

}  // namespace
}  // namespace ftgc::test
