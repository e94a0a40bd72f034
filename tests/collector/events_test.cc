#include "support/support.h"

namespace ftgc::test {
namespace {

class Triggers : public HeapTest {
 protected:
  static void use(const char* trigger) {
    configure({.trigger = trigger});
    enable();
  }

  Log log;
};

TEST_F(Triggers, AllocationsCountsObjectsThatStay) {
  use("allocations:count=100");
  for (int i = 0; i < 1000; ++i) make<Pair>();
  const auto leaves = make_many<Leaf>(1000);
  litter(99);
  EXPECT_TRUE(log.all().empty());
  litter(1);
  ASSERT_EQ(log.caused_by("allocations").size(), 1U);
  EXPECT_EQ(log.all()[0].collected, 99U);
}

TEST_F(Triggers, GrowthCountsBytes) {
  use("growth:bytes=8M");
  litter(7 * mib / sizeof(Pair));
  EXPECT_TRUE(log.all().empty());
  litter(2 * mib / sizeof(Pair));
  EXPECT_EQ(log.caused_by("growth").size(), 1U);
}

TEST_F(Triggers, TheTimerReachesAThreadThatDoesNotAllocateAgainAndAgain) {
  use("timer:period=1ms");
  for (int round = 0; round < 3; ++round) {
    make_ring(2);
    poll_until([] { return Witness::alive() == 0; });
  }
  EXPECT_GE(log.caused_by("timer").size(), 3U);
}

TEST_F(Triggers, ARequestFromAnyThreadIsMetAtTheNextSafepointThatMayCollect) {
  enable();
  make_ring(2);
  {
    const NoCollect scope;
    on_unattached_thread(request_collection);
    safepoint();
    EXPECT_TRUE(log.all().empty());
  }
  safepoint();
  safepoint();
  EXPECT_EQ(log.caused_by("request").size(), 1U);
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Triggers, ARequestWaitsWhileCollectionIsDisabled) {
  make_ring(2);
  request_collection();
  safepoint();
  EXPECT_TRUE(log.all().empty());
  enable();
  safepoint();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Triggers, ARequestFromAFinalizerOutlastsAHookThatAllocates) {
  enable();
  const auto warm = make<Leaf>();
  const Hook hook = after_collection([](const Collection& /*collection*/) { make<Leaf>(); });
  {
    const auto actor = make<Actor>([](Actor& /*self*/) { request_collection(); });
    actor->partner = actor;
  }
  collect();
  safepoint();
  EXPECT_EQ(log.caused_by("request").size(), 1U);
}

TEST_F(Triggers, ARequestIsRepeatedIfItsPauseIsCalledOff) {
  if (has_gil) GTEST_SKIP() << "two threads cannot run at once";
  enable();
  make_ring(2);
  Event away;
  Event may_return;
  const Thread straggler([&] {
    away.set();
    may_return.block();
  });
  away.wait();
  request_collection();
  poll_until([] { return stats().pauses_called_off != 0; });
  may_return.set();
  poll_until([] { return Witness::alive() == 0; });
  EXPECT_EQ(log.all().back().cause, "request");
}

TEST_F(Triggers, ALowerMinGrowthTakesEffectAtOnce) {
  configure({.policy = "full", .min_growth = mib * mib});
  enable();
  litter(10);
  configure({.min_growth = 64 * kib});
  cross_the_threshold();
  EXPECT_GT(log.all().size(), 5U);
}

TEST_F(Triggers, IdleCollectsOnceUntilMoreIsAllocated) {
  enable();
  make_ring(2);
  EXPECT_TRUE(notify_idle());
  EXPECT_FALSE(notify_idle());
  EXPECT_EQ(Witness::alive(), 0U);
  litter(5000);
  EXPECT_TRUE(notify_idle());
  EXPECT_EQ(log.caused_by("idle").size(), 2U);
}

TEST_F(Triggers, AnEventWithoutItsTriggerDoesNothing) {
  use("policy");
  make_ring(2);
  request_collection();
  EXPECT_FALSE(notify_idle());
  EXPECT_TRUE(log.all().empty());
}

void leave_a_cycle_and_exit(const char* trigger, bool locked = false) {
  configure({.policy = "none", .trigger = trigger});
  enable();
  {
    const auto actor = make<Actor>([](Actor& /*self*/) { std::_Exit(7); });
    actor->partner = actor;
  }
  Mutex mutex;
  if (locked) mutex.lock();
  std::exit(0);
}

TEST_F(Triggers, ExitCollectsEverythingOnlyIfItIsChosen) {
  EXPECT_EXIT(leave_a_cycle_and_exit("exit"), testing::ExitedWithCode(7), "");
  EXPECT_EXIT(leave_a_cycle_and_exit("policy"), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(leave_a_cycle_and_exit("exit", true), testing::ExitedWithCode(0), "");
}

TEST_F(Triggers, OneThatThrowsIsReportedAndGarbageStaysBounded) {
  struct Broken final : Trigger {
    Decision check(const Usage& /*usage*/) override { throw std::runtime_error("broken"); }
  };
  registry().add<Broken>("broken", "");
  use("broken+request");
  request_collection();
  EXPECT_TRUE(mentions(stderr_of(safepoint), "broken"));
  EXPECT_EQ(log.caused_by("request").size(), 1U);
  EXPECT_TRUE(mentions(stderr_of([] { litter(500'000); }), "broken"));
  EXPECT_LT(live_objects(), 250'000U);
}

}  // namespace
}  // namespace ftgc::test
