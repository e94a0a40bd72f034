#include "support/support.h"

namespace ftgc::test {
namespace {

using Pause = HeapTest;

// Collects while another attached thread repeats the step, which is its only chance to stop.
void expect_pauses_during(const Task& step) {
  Event started, done;
  const Thread worker([&] {
    started.set();
    while (!done.is_set()) step();
  });
  started.wait();
  for (int i = 0; i < 5; ++i) EXPECT_NO_THROW(collect());
  done.set();
}

TEST_F(Pause, ALoopThatMakesAndFreesOneCellNeedsNoSafepoint) {
  expect_pauses_during([] { make<Pair>(); });
}

TEST_F(Pause, ASafepointServesALoopThatDoesNotAllocate) { expect_pauses_during(safepoint); }

TEST_F(Pause, AThreadInsideNoCollectStillJoinsThePausesOfOthers) {
  Event inside, done;
  const Thread worker([&] {
    const NoCollect scope;
    inside.set();
    done.poll();
  });
  inside.wait();
  EXPECT_NO_THROW(collect());
  done.set();
}

TEST_F(Pause, NoAttachedThreadRunsDuringAPause) {
  struct Observer : Object {
    std::atomic<size_t> steps = 0;
    void trace(Tracer& /*visit*/) const {
      const size_t before = steps;
      std::this_thread::yield();
      EXPECT_EQ(steps, before);
    }
  };
  const auto observer = make<Observer>();
  expect_pauses_during([&] {
    ++observer->steps;
    safepoint();
  });
}

// The median, because the system may suspend a thread at any point for any number of pauses.
size_t typical_pauses_during(const Repeater& collector, size_t times, const Task& wait) {
  std::vector<size_t> pauses;
  for (size_t i = 0; i < times; ++i) {
    if (i % 10 == 0) collector.await_step();
    const size_t before = stats().pauses;
    wait();
    pauses.push_back(stats().pauses - before);
  }
  std::sort(pauses.begin(), pauses.end());
  return pauses[times / 2];
}

TEST_F(Pause, BackToBackCollectionsStarveNobody) {
  configure({.switch_interval = 100us});
  const auto ballast = make_ring(20'000);
  const Detached detached;
  const Repeater collector([] { collect(); });
  std::atomic<size_t> threads_run = 0;
  const Repeater starter([&] { on_thread([&] { ++threads_run; }); });

  EXPECT_LE(typical_pauses_during(collector, 1000, [] { const Attached attached; }), 3U);
  {
    const Attached attached;
    const auto resume = [] {
      const size_t before = stats().pauses;
      poll_until([&] { return stats().pauses != before; });
    };
    EXPECT_LE(typical_pauses_during(collector, 50, resume), 3U);
  }
  starter.await_step();
  EXPECT_GT(threads_run, 0U);
}

// The threads that lose the race wait inside the C++ runtime, attached and with no safepoint.
TEST_F(Pause, ThreadsMayRaceIntoAStaticWhoseInitialiserCollects) {
  constexpr size_t threads = 3;
  collect_eagerly();
  std::atomic<size_t> arrived = 0;
  in_parallel(threads, [&](size_t) {
    ++arrived;
    static const Ref<Node> singleton = [&] {
      // Under the one lock the others arrive only if it is handed over, which is not required.
      if (!has_gil) poll_until([&] { return arrived == threads; });
      litter(1'000'000);
      return make<Node>();
    }();
    EXPECT_TRUE(singleton->witness.whole());
  });
  EXPECT_EQ(Witness::alive(), 1U);
}

}  // namespace
}  // namespace ftgc::test
