#include "support/support.h"

namespace ftgc::test {
namespace {

constexpr size_t limit = 2 * mib;

struct Huge : Object {
  std::array<char, 2 * limit> bytes;
};

class HeapLimit : public HeapTest {
 protected:
  // The trigger stays out of the way, so any collection is one that the limit forced.
  HeapLimit() { configure({.heap_limit = limit, .min_growth = 1024 * mib}); }

  static void litter_past_the_limit() { litter(4 * limit / sizeof(Pair)); }
};

TEST_F(HeapLimit, MakeThrowsBadAllocAtTheLimitAndTheHeapStaysUsable) {
  enable();
  for (int round = 0; round < 3; ++round) {
    std::vector<Ref<Node>> nodes;
    EXPECT_THROW(while (nodes.size() < limit) nodes.push_back(make<Node>()), std::bad_alloc);
    EXPECT_LE(stats().live_bytes, limit);
    EXPECT_GT(stats().live_bytes, limit / 4 * 3);
    EXPECT_EQ(Witness::alive(), nodes.size());
  }
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(HeapLimit, AnObjectLargerThanTheLimitIsRefused) {
  EXPECT_THROW(make<Huge>(), std::bad_alloc);
  EXPECT_EQ(chain_length(make_chain(100)), 100U);

  configure({.heap_limit = 0});
  EXPECT_NO_THROW(make<Huge>());
}

TEST_F(HeapLimit, MakeCollectsBeforeItGivesUp) {
  enable();
  EXPECT_NO_THROW(litter_past_the_limit());
  EXPECT_GE(stats().collections, 3U);
}

TEST_F(HeapLimit, MakeDoesNotCollectWhileCollectionIsDisabled) {
  EXPECT_THROW(litter_past_the_limit(), std::bad_alloc);
  EXPECT_EQ(stats().collections, 0U);
  collect();
  EXPECT_NO_THROW(litter(1000));
}

TEST_F(HeapLimit, MakeDoesNotCollectInsideNoCollect) {
  enable();
  const NoCollect scope;
  EXPECT_THROW(litter_past_the_limit(), std::bad_alloc);
  EXPECT_EQ(stats().collections, 0U);
}

TEST_F(HeapLimit, ThreadsThatMakeOnlyGarbageNeverRunOut) {
  enable();
  in_parallel(3, [](size_t) { EXPECT_NO_THROW(litter_past_the_limit()); });
}

TEST_F(HeapLimit, MakeGivesUpEvenIfEachCollectionLeavesNewGarbage) {
  struct Phoenix : Node {
    static void hatch() {
      const auto phoenix = make<Phoenix>();
      phoenix->next = phoenix;
    }
    void finalize() const { hatch(); }
  };
  enable();
  Phoenix::hatch();
  EXPECT_THROW(make<Huge>(), std::bad_alloc);
}

}  // namespace
}  // namespace ftgc::test
