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

void leave_a_cycle_and_exit(const char* trigger) {
  configure({.policy = "none", .trigger = trigger});
  enable();
  {
    const auto actor = make<Actor>([](Actor& /*self*/) { std::_Exit(7); });
    actor->partner = actor;
  }
  std::exit(0);
}

TEST_F(Triggers, ExitCollectsEverythingOnlyIfItIsChosen) {
  EXPECT_EXIT(leave_a_cycle_and_exit("exit"), testing::ExitedWithCode(7), "");
  EXPECT_EXIT(leave_a_cycle_and_exit("policy"), testing::ExitedWithCode(0), "");
}

TEST_F(Triggers, OneThatThrowsIsReportedAndGarbageStaysBounded) {
  struct Broken final : Trigger {
    Decision check(const Usage& /*usage*/) override { throw std::runtime_error("broken"); }
  };
  registry().add<Broken>("broken", "");
  use("broken");
  EXPECT_TRUE(mentions(stderr_of([] { litter(500'000); }), "broken"));
  EXPECT_LT(live_objects(), 250'000U);
}

}  // namespace
}  // namespace ftgc::test
