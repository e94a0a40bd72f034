#include "support/support.h"

namespace ftgc::test {
namespace {

using Weaks = HeapTest;

TEST_F(Weaks, StartNull) {
  for (const Weak<Node>& weak : {Weak<Node>(), Weak<Node>(nullptr), Weak(Ref<Node>())}) {
    EXPECT_TRUE(weak.expired());
    EXPECT_FALSE(weak.lock());
  }
}

TEST_F(Weaks, LockWhileTheTargetLivesAndDoNotKeepIt) {
  auto node = make<Node>();
  const Weak weak(node);
  EXPECT_FALSE(weak.expired());
  EXPECT_EQ(weak.lock(), node);
  EXPECT_EQ(refcount(node), 1U);
  node.reset();
  EXPECT_TRUE(weak.expired());
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Weaks, MayBeCopiedMovedUpcastAndReset) {
  const auto node = make<Node>();
  Weak<Node> first = node;
  const Weak<const Object> base = first;
  Weak<Node> second = std::move(first);
  first = nullptr;
  swap(first, second);
  EXPECT_EQ(first.lock(), node);
  EXPECT_TRUE(second.expired());
  first.reset();
  EXPECT_TRUE(first.expired());
  EXPECT_EQ(base.lock(), node);
}

TEST_F(Weaks, StayNullWhenTheCellIsReused) {
  const Weak weak(make<Node>());
  const auto successors = make_many<Node>(100'000);
  const std::vector<Weak<Node>> others(successors.begin(), successors.end());
  EXPECT_FALSE(weak.lock());
  EXPECT_EQ(others.front().lock(), successors.front());
}

TEST_F(Weaks, LockUntilTheirCycleIsCollected) {
  const Weak weak(make_ring(2));
  Ref<Node> rescued = weak.lock();
  EXPECT_EQ(collect().collected, 0U);
  rescued.reset();
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_FALSE(weak.lock());
}

TEST_F(Weaks, ThreadsMayMakeTheFirstAtTheSameTime) {
  Ref<Node> node;
  Weak<Node> ours, theirs;
  run_race(3000, {.prepare = [&] { node = make<Node>(); },
                  .ours = [&] { ours = node; },
                  .theirs = [&] { theirs = node; },
                  .check =
                      [&] {
                        EXPECT_TRUE(ours.lock() == node && theirs.lock() == node);
                        node.reset();
                        EXPECT_TRUE(ours.expired() && theirs.expired());
                      }});
}

using WeakRace = MortalityTest;
FOR_EACH_DEATH(WeakRace);

TEST_P(WeakRace, AnUpgradeGivesAWholeObjectOrNull) {
  Ref<Actor> victim;
  Weak<Actor> weak;
  bool finalized = false;
  const auto prepare = [&] {
    finalized = false;
    weak = victim = make<Actor>([&](Actor&) { finalized = true; });
    victim->partner = make<Actor>();
  };
  const auto upgrade = [&] {
    for (int i = 0; i < 50; ++i) {
      const Ref<Actor> actor = weak.lock();
      safepoint();
      ASSERT_TRUE(!actor || (!finalized && actor->partner->witness.whole()));
    }
  };
  const auto check = [&] {
    if (GetParam() == Death::in_cycle) collect();
    EXPECT_TRUE(weak.expired());
    EXPECT_EQ(Witness::alive(), 0U);
  };
  const auto kill_and_upgrade = [&] {
    kill(victim);
    upgrade();
  };
  run_race(2000, {.prepare = prepare, .ours = kill_and_upgrade, .theirs = upgrade, .check = check});
}

}  // namespace
}  // namespace ftgc::test
