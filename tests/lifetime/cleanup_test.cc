#include "support/support.h"

namespace ftgc::test {
namespace {

class Cleanups : public HeapTest {
 protected:
  Cleanup count_runs() {
    return on_death(target, [this] { ++runs; });
  }

  std::atomic<int> runs = 0;
  Ref<Leaf> target = make<Leaf>();
};

TEST_F(Cleanups, AnActionIsAliveUntilItsTargetDies) {
  const Cleanup cleanup = count_runs();
  EXPECT_TRUE(cleanup.alive());
  EXPECT_EQ(refcount(target), 1U);
  target.reset();
  EXPECT_FALSE(cleanup.alive());
  EXPECT_FALSE(cleanup.run());
  EXPECT_FALSE(cleanup.cancel());
  EXPECT_EQ(runs, 1);
}

TEST_F(Cleanups, AnActionOutlivesItsHandle) {
  count_runs();
  EXPECT_EQ(runs, 0);
  target.reset();
  EXPECT_EQ(runs, 1);
}

TEST_F(Cleanups, AnActionThatWasRunEarlyDoesNotRunAgain) {
  const Cleanup cleanup = count_runs();
  EXPECT_TRUE(cleanup.run());
  EXPECT_EQ(runs, 1);
  EXPECT_FALSE(cleanup.alive());
  target.reset();
  EXPECT_EQ(runs, 1);
}

TEST_F(Cleanups, ACancelledActionNeverRuns) {
  const Cleanup cleanup = count_runs();
  EXPECT_TRUE(cleanup.cancel());
  EXPECT_FALSE(cleanup.alive());
  EXPECT_FALSE(cleanup.run());
  target.reset();
  EXPECT_EQ(runs, 0);
}

TEST_F(Cleanups, AnActionMayCancelAnOlderOne) {
  const Cleanup older = count_runs();
  on_death(target, [&] { EXPECT_TRUE(older.cancel()); });
  target.reset();
  EXPECT_EQ(runs, 0);
}

TEST_F(Cleanups, AnActionLetsGoOfItsCapturesWhileTheHandleLives) {
  const Cleanup cancelled = on_death(target, [held = make<Leaf>()] {});
  const Cleanup run = on_death(target, [held = std::make_unique<Witness>()] {});
  cancelled.cancel();
  run.run();
  EXPECT_EQ(Witness::destroyed(), 2U);
}

TEST_F(Cleanups, AnActionThatHoldsItsTargetKeepsItAlive) {
  const Cleanup cleanup = on_death(target, [held = target] {});
  target.reset();
  collect();
  EXPECT_EQ(Witness::alive(), 1U);
  cleanup.run();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Cleanups, AnEmptyHandleIsNotAlive) {
  const Cleanup empty;
  EXPECT_FALSE(empty.alive() || empty.run() || empty.cancel());
}

TEST_F(Cleanups, ANullTargetIsRefused) {
  target.reset();
  EXPECT_THROW(count_runs(), std::invalid_argument);
}

TEST_F(Cleanups, AnActionRunsOnceUnlessCancelWinsTheRace) {
  Cleanup cleanup;
  std::atomic<int> cancels = 0;
  const std::array<Task, 3> moves = {[&] { cleanup.run(); },
                                     [&] { cancels += cleanup.cancel() ? 1 : 0; },
                                     [&] { target.reset(); }};
  const auto prepare = [&] {
    target = make<Leaf>();
    runs = cancels = 0;
    cleanup = count_runs();
  };
  const auto check = [&] { EXPECT_EQ(runs + cancels, 1); };
  for (const Task& ours : moves) {
    for (const Task& theirs : moves) {
      if (&ours == &moves.back() && &ours == &theirs) continue;  // one Ref, so one thread resets it
      run_race(1000, {.prepare = prepare, .ours = ours, .theirs = theirs, .check = check});
    }
  }
}

}  // namespace
}  // namespace ftgc::test
