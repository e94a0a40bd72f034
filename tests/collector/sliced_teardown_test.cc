#include "support/support.h"

namespace ftgc::test {
namespace {

using SlicedTeardown = HeapTest;

constexpr size_t ring_size = 50'000;

void condemn_a_ring() {
  make_ring(ring_size);
  const Collection collection = collect_with([](Pause& pause) {
    pause.propose_everything();
    pause.limit_teardown(0ns);
  });
  ASSERT_EQ(collection.collected, ring_size);
  ASSERT_GT(Witness::alive(), ring_size * 9 / 10);
}

TEST_F(SlicedTeardown, AllocationCarriesItOnFasterThanTheHeapGrows) {
  condemn_a_ring();
  const auto fresh = make_many<Pair>(ring_size / 10);
  EXPECT_GT(Witness::alive(), 0U);
  const auto more = make_many<Pair>(ring_size);
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(SlicedTeardown, SafepointsAloneFinishIt) {
  condemn_a_ring();
  poll_until([] { return Witness::alive() == 0; });
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(SlicedTeardown, CollectFinishesItFirst) {
  condemn_a_ring();
  EXPECT_EQ(collect().collected, 0U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(SlicedTeardown, FreezeFinishesItFirst) {
  condemn_a_ring();
  EXPECT_EQ(freeze(), 0U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(SlicedTeardown, IdleTimeFinishesIt) {
  configure({.trigger = "request"});
  condemn_a_ring();
  size_t slices = 0;
  while (notify_idle()) ++slices;
  EXPECT_GT(slices, 10U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(SlicedTeardown, SeveralThreadsShareIt) {
  condemn_a_ring();
  in_parallel(4, [](size_t /*index*/) {
    while (Witness::alive() != 0) make_many<Pair>(5000);
  });
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

}  // namespace
}  // namespace ftgc::test
