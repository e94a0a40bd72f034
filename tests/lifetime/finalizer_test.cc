#include "support/support.h"

namespace ftgc::test {
namespace {

using Finalizer = MortalityTest;
FOR_EACH_DEATH(Finalizer);

std::string handled;

void record(std::exception_ptr error) {
  handled += thrown_by<std::runtime_error>([&] { std::rethrow_exception(std::move(error)); });
}

Ref<Actor> make_thrower() {
  auto actor = make<Actor>([](Actor&) { throw std::runtime_error("[finalizer]"); });
  on_death(actor, [] { throw std::runtime_error("[old action]"); });
  on_death(actor, [] { throw std::runtime_error("[new action]"); });
  return actor;
}

TEST_P(Finalizer, AnExceptionGoesToTheHandlerAndTheRestGoOn) {
  EXPECT_EQ(set_exception_handler(record), nullptr);
  auto victim = make_thrower();
  kill(victim);
  EXPECT_EQ(handled, "[new action][old action][finalizer]");
  EXPECT_EQ(Witness::destroyed(), 1U);
  EXPECT_EQ(set_exception_handler(nullptr), record);
}

TEST_P(Finalizer, TheDefaultHandlerPrintsALineForEachException) {
  auto victim = make_thrower();
  on_death(victim, [] { throw 42; });
  const std::string printed = stderr_of([&] { kill(victim); });
  EXPECT_TRUE(mentions(printed, "[finalizer]"));
  EXPECT_TRUE(mentions(printed, "[old action]"));
  EXPECT_EQ(std::count(printed.begin(), printed.end(), '\n'), 4);
}

TEST_P(Finalizer, MayGiveItsObjectToAThreadThatDropsItBeforeItReturns) {
  int runs = 0;
  auto victim = make<Actor>([&](Actor& self) {
    ++runs;
    Thread([given = ref(&self)] {}).join();
    EXPECT_TRUE(self.witness.whole());
  });
  kill(victim);
  safepoint();
  EXPECT_EQ(runs, 1);
  EXPECT_EQ(Witness::destroyed(), 1U);
}

TEST_P(Finalizer, MayGiveItsObjectToAThreadThatDropsItAfterItReturns) {
  int runs = 0;
  Event returned;
  Thread receiver;
  auto victim = make<Actor>([&](Actor& self) {
    ++runs;
    receiver = Thread([&, given = ref(&self)] { returned.wait(); });
  });
  kill(victim);
  EXPECT_EQ(Witness::destroyed(), 0U);
  returned.set();
  receiver.join();
  collect();
  EXPECT_EQ(runs, 1);
  EXPECT_EQ(Witness::destroyed(), 1U);
}

// The other thread either revives the object in time, or finds null.
TEST_P(Finalizer, AWeakReferenceThatItMakesNeverUpgradesToACondemnedObject) {
  Mutex mutex;
  Weak<Actor> late;
  const auto upgrade = [&] {
    for (int i = 0; i < 50; ++i) {
      const Weak<Actor> weak = (std::lock_guard(mutex), late);
      const Ref<Actor> actor = weak.lock();
      safepoint();
      ASSERT_TRUE(!actor || (actor->witness.whole() && actor->others[0]));
    }
  };
  Ref<Actor> victim;
  const auto prepare = [&] {
    victim = make<Actor>([&](Actor& self) {
      const std::lock_guard guard(mutex);
      late = ref(&self);
    });
    victim->others.emplace_back(make<Leaf>());
  };
  run_race(1000, {.prepare = prepare,
                  .ours = [&] { kill(victim); },
                  .theirs = upgrade,
                  .check =
                      [] {
                        collect();
                        EXPECT_EQ(Witness::alive(), 0U);
                      }});
}

TEST_P(Finalizer, MayDropTheFieldsOfItsObject) {
  auto victim = make<Actor>([](Actor& self) {
    self.others.clear();
    EXPECT_TRUE(self.witness.whole());
  });
  victim->others.emplace_back(make_chain(10));
  kill(victim);
  EXPECT_EQ(Witness::destroyed(), 11U);
}

TEST_P(Finalizer, MayHangNewObjectsOnItsObject) {
  auto victim = make<Actor>([](Actor& self) { marry(ref(&self), make<Actor>()); });
  kill(victim);
  collect();
  EXPECT_EQ(Witness::destroyed(), 2U);
}

}  // namespace
}  // namespace ftgc::test
