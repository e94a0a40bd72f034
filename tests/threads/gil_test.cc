#include "support/support.h"

namespace ftgc::test {
namespace {

class Gil : public HeapTest {
 protected:
  void SetUp() override {
    if (!has_gil) GTEST_SKIP() << "only the gil variant has the lock";
    HeapTest::SetUp();
    configure({.switch_interval = 200us});
  }
};

TEST_F(Gil, AttachedMeansHoldingTheOneLock) {
  std::atomic<int> inside = 0;
  in_parallel(3, [&](size_t) {
    for (int i = 0; i < 300; ++i) {
      EXPECT_EQ(++inside, 1);
      std::this_thread::yield();
      --inside;
      safepoint();
    }
  });
}

TEST_F(Gil, EveryThreadThatComputesGetsTurns) {
  constexpr size_t threads = 4;
  size_t turn = 0;
  in_parallel(threads, [&](size_t thread) {
    for (int round = 0; round < 20; ++round) {
      poll_until([&] { return turn % threads == thread; });
      ++turn;
    }
  });
  EXPECT_EQ(turn, 20 * threads);
}

TEST_F(Gil, NoHandOverIsForcedBeforeTheSwitchInterval) {
  configure({.switch_interval = 1h});
  Event waiting;
  bool ran = false;
  std::thread waiter([&] {
    waiting.set();
    const Attached attached;
    ran = true;
  });
  waiting.block();
  for (int i = 0; i < 200; ++i) {
    make_many<Pair>(10'000);
    safepoint();
  }
  EXPECT_FALSE(ran);
  const Detached detached;
  waiter.join();
  EXPECT_TRUE(ran);
}

TEST_F(Gil, AThreadThatComputesAndOneThatDetachesBothProgress) {
  Event done;
  std::atomic<size_t> steps = 0;
  const Thread computer([&] {
    while (!done.is_set()) {
      ++steps;
      safepoint();
    }
  });
  for (int i = 0; i < 1000; ++i) {
    const size_t before = steps;
    std::this_thread::yield();
    EXPECT_EQ(steps, before);
    const Detached detached;
    while (steps == before) std::this_thread::yield();
  }
  done.set();
}

}  // namespace
}  // namespace ftgc::test
