#include "support/support.h"

namespace ftgc::test {
namespace {

using Freeze = HeapTest;

TEST_F(Freeze, FrozenGarbageWaitsForUnfreeze) {
  make_ring(3);
  EXPECT_EQ(freeze(), 3U);
  make_ring(2);
  EXPECT_EQ(collect().collected, 2U);
  make_ring(4);
  EXPECT_EQ(freeze(), 4U);
  EXPECT_EQ(stats().frozen_objects, 7U);

  unfreeze();
  EXPECT_EQ(stats().frozen_objects, 0U);
  EXPECT_EQ(collect().collected, 7U);
}

TEST_F(Freeze, FrozenObjectsAreNotExamined) {
  const auto frozen = make_many<Pair>(100'000);
  freeze();
  litter(10);
  collect();
  EXPECT_EQ(stats().examined, 10U);
}

TEST_F(Freeze, AFrozenObjectKeepsNewOnesAliveAndStillDiesByCount) {
  auto frozen = make<Node>();
  freeze();
  frozen->next = make_ring(2);
  EXPECT_EQ(collect().collected, 0U);
  frozen.reset();
  EXPECT_EQ(stats().frozen_objects, 0U);
  EXPECT_EQ(collect().collected, 2U);
}

TEST_F(Freeze, NewObjectsInTheCellsOfFrozenOnesAreCollected) {
  for (const bool remotely : {false, true}) {
    auto frozen = make_many<Pair>(50'000);
    freeze();
    const auto thin_out = [&] {
      for (size_t i = 0; i < frozen.size(); i += 2) frozen[i].reset();
    };
    remotely ? on_thread(thin_out) : thin_out();
    collect();
    litter(50'000);
    EXPECT_EQ(collect().collected, 50'000U);
  }
}

TEST_F(Freeze, ACycleThatPointsAtAFrozenObjectDiesAndAnotherThreadMayThenDropIt) {
  auto frozen = make<Node>();
  freeze();
  make_ring(2)->other = frozen;
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(refcount(frozen), 1U);
  on_thread([&] { frozen.reset(); });
  EXPECT_EQ(Witness::destroyed(), 3U);
  EXPECT_EQ(live_objects() + stats().frozen_objects, 0U);
}

TEST_F(Freeze, AFrozenDeferredObjectWaitsForUnfreeze) {
  defer_counts(make<Leaf>());
  freeze();
  collect();
  EXPECT_EQ(Witness::alive(), 1U);
  unfreeze();
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Freeze, AnObjectThatItsFinalizerRevivedLeavesTheCountOnlyOnce) {
  Ref<Actor> revived;
  auto actor = make<Actor>([&](Actor& self) { revived = ref(&self); });
  freeze();
  actor.reset();
  ASSERT_TRUE(revived);
  revived.reset();
  EXPECT_EQ(stats().frozen_objects, 0U);
}

TEST_F(Freeze, MayComeAndGoWhileOtherThreadsWork) {
  read_while_writing(
      10, [] { ASSERT_EQ(chain_length(make_ring(20)) + chain_length(make_chain(20)), 40U); },
      [](int round) {
        freeze();
        collect();
        if (round % 2 == 0) unfreeze();
      });
  unfreeze();
  collect();
  EXPECT_EQ(live_objects() + stats().frozen_objects, 0U);
}

TEST_F(Freeze, AnObjectThatDiesAndIsRevivedIsNoLongerFrozen) {
  constexpr size_t count = 2000;  // several pages
  std::vector<Ref<Actor>> actors(count);
  for (Ref<Actor>& actor : actors)
    actor = make<Actor>([](Actor& self) { self.partner = ref(&self); });
  freeze();
  actors.clear();
  EXPECT_EQ(stats().frozen_objects, 0U);
  EXPECT_EQ(collect().collected, count);
}

}  // namespace
}  // namespace ftgc::test
