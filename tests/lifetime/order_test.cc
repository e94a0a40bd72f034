#include "support/support.h"

namespace ftgc::test {
namespace {

using Order = MortalityTest;
FOR_EACH_DEATH(Order);

TEST_P(Order, ActionsRunNewestFirstThenTheFinalizerThenTheDestructor) {
  std::string log;
  auto victim = make<Actor>([&](Actor&) { log += "finalize "; }, [&](Actor&) { log += "destroy"; });
  on_death(victim, [&] { log += "old "; });
  on_death(victim, [&] { log += "new "; });
  kill(victim);
  EXPECT_EQ(log, "new old finalize destroy");
}

TEST_P(Order, WeakReferencesGoNullBeforeAnyUserCodeRuns) {
  Weak<Actor> weak;
  int checks = 0;
  const auto check = [&] { checks += weak.expired() && !weak.lock() ? 1 : 0; };
  auto victim = make<Actor>([&](Actor&) { check(); });
  weak = victim;
  on_death(victim, check);
  kill(victim);
  EXPECT_EQ(checks, 2);
}

TEST_P(Order, TheFinalizerFindsEverythingThatItReachesWhole) {
  size_t reached = 0;
  auto victim =
      make<Actor>([&](Actor& self) { reached = chain_length(cast<Node>(self.others[0])); });
  victim->others.emplace_back(make_chain(100));
  kill(victim);
  EXPECT_EQ(reached, 100U);
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_P(Order, WhatWasRevivedIsSparedWithAllThatItReaches) {
  Ref<Actor> revived;
  auto victim = make<Actor>([&](Actor& self) { revived = ref(&self); });
  victim->others.emplace_back(make_chain(10));
  kill(victim);
  EXPECT_EQ(Witness::destroyed(), 0U);
  ASSERT_TRUE(revived);
  EXPECT_EQ(chain_length(cast<Node>(revived->others[0])), 10U);
  kill(revived);
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_P(Order, TheFinalizerRunsOnceInAnObjectsLife) {
  int runs = 0;
  Ref<Actor> revived;
  auto victim = make<Actor>([&](Actor& self) {
    if (++runs == 1) revived = ref(&self);
  });
  kill(victim);
  kill(revived);
  EXPECT_EQ(runs, 1);
  EXPECT_EQ(Witness::destroyed(), 1U);
}

TEST_P(Order, RevivalRestoresNoOldWeakReferenceAndKeepsNewOnes) {
  Ref<Actor> revived;
  Weak<Actor> fresh;
  auto victim = make<Actor>([&](Actor& self) { fresh = revived = ref(&self); });
  const Weak<Actor> old = victim;
  kill(victim);
  EXPECT_FALSE(old.lock());
  EXPECT_EQ(fresh.lock(), revived);
  kill(revived);
  EXPECT_TRUE(fresh.expired());
}

TEST_P(Order, WeakReferencesMadeMeanwhileGoNullBeforeTheDestructor) {
  Weak<Actor> late;
  bool null_in_destructor = false;
  auto victim = make<Actor>([&](Actor& self) { late = ref(&self); },
                            [&](Actor&) { null_in_destructor = late.expired() && !late.lock(); });
  kill(victim);
  EXPECT_TRUE(null_in_destructor);
}

TEST_P(Order, AnActionAddedByTheFinalizerRunsOnce) {
  int runs = 0;
  auto victim = make<Actor>([&](Actor& self) { on_death(ref(&self), [&] { ++runs; }); });
  kill(victim);
  EXPECT_EQ(Witness::destroyed(), 1U);
  EXPECT_EQ(runs, 1);
}

TEST_P(Order, RefOfThisIsNullInTheDestructor) {
  bool was_null = false;
  auto victim = make<Actor>(nullptr, [&](Actor& self) { was_null = !ref(&self); });
  kill(victim);
  EXPECT_TRUE(was_null);
}

TEST_P(Order, UserCodeNeverRunsInsideAPause) {
  int threads_run = 0;
  const auto let_another_thread_run = [&] { on_thread([&] { ++threads_run; }); };
  const auto script = [&](Actor&) { let_another_thread_run(); };
  auto victim = make<Actor>(script, script);
  on_death(victim, let_another_thread_run);
  kill(victim);
  EXPECT_EQ(threads_run, 3);
}

using CycleOrder = HeapTest;

TEST_F(CycleOrder, EachStepEndsForTheWholeCycleBeforeTheNextBegins) {
  std::string log;
  std::vector<Weak<Actor>> weaks;
  {
    std::array<Ref<Actor>, 2> couple;
    for (auto& actor : couple) {
      actor = make<Actor>([&](Actor&) { log += 'f'; }, [&](Actor&) { log += 'd'; });
      weaks.emplace_back(actor);
      on_death(actor, [&] { log += weaks[0].expired() && weaks[1].expired() ? 'a' : '!'; });
    }
    marry(couple[0], couple[1]);
  }
  collect();
  EXPECT_EQ(log, "aaffdd");
}

TEST_F(CycleOrder, ActionsRunNewestFirstAcrossTheCycle) {
  std::string log;
  {
    const auto ring = make_ring(2);
    for (const char digit : {'1', '2', '3', '4'}) {
      on_death(digit % 2 == 0 ? ring : ring->next, [&, digit] { log += digit; });
    }
  }
  collect();
  EXPECT_EQ(log, "4321");
}

TEST_F(CycleOrder, FinalizersMeetWholeNeighboursAndDestructorsMeetNullFields) {
  int whole = 0;
  int null = 0;
  const auto make_one = [&] {
    return make<Actor>(
        [&](Actor& self) {
          whole += self.partner->witness.whole() && self.partner->partner.get() == &self ? 1 : 0;
        },
        [&](Actor& self) { null += self.partner ? 0 : 1; });
  };
  marry(make_one(), make_one());
  collect();
  EXPECT_EQ(whole, 2);
  EXPECT_EQ(null, 2);
}

TEST_F(CycleOrder, TheRestOfTheGarbageStillGoesAfterARevival) {
  Ref<Actor> revived;
  {
    const auto survivor = make<Actor>([&](Actor& self) { revived = ref(&self); });
    marry(survivor, make<Actor>());
    make_ring(3)->other = survivor;
  }
  const Collection result = collect();
  EXPECT_EQ(result.collected, 3U);
  EXPECT_EQ(result.revived, 2U);
  EXPECT_EQ(Witness::alive(), 2U);
  EXPECT_EQ(revived->partner->partner, revived);
  EXPECT_EQ(refcount(revived), 2U);
  revived.reset();
  EXPECT_EQ(collect().collected, 2U);
}

TEST_F(CycleOrder, ALeafThatOnlyGarbageHoldsDiesWithIt) {
  struct Finalizing : Object {
    explicit Finalizing(int& counter) : runs(&counter) {}
    void finalize() const { ++*runs; }
    int* runs;
  };
  int runs = 0;
  Weak<Object> weak;
  {
    const auto ring = make_ring(2);
    weak = ring->other = make<Finalizing>(runs);
  }
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(runs, 1);
  EXPECT_TRUE(weak.expired());
  EXPECT_EQ(live_objects(), 0U);
}

}  // namespace
}  // namespace ftgc::test
