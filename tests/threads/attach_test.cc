#include "support/support.h"

namespace ftgc::test {
namespace {

using Attach = HeapTest;

TEST_F(Attach, ANewThreadIsNotAttachedUntilItAsks) {
  on_unattached_thread([] {
    EXPECT_FALSE(is_attached());
    {
      const Attached attached;
      EXPECT_TRUE(is_attached());
    }
    EXPECT_FALSE(is_attached());
  });
}

TEST_F(Attach, ScopesNestInAnyOrder) {
  {
    const Attached again;
  }
  EXPECT_TRUE(is_attached());
  {
    const Detached detached;
    {
      const Detached again;
    }
    EXPECT_FALSE(is_attached());
    {
      const Attached inner;
      EXPECT_NO_THROW(make<Node>());
    }
    EXPECT_FALSE(is_attached());
  }
  EXPECT_TRUE(is_attached());
}

TEST_F(Attach, ASafepointDoesNothingOnAThreadThatIsNotAttached) {
  const auto poll = [] {
    safepoint();
    EXPECT_FALSE(is_attached());
  };
  on_unattached_thread(poll);
  const Detached detached;
  poll();
}

TEST_F(Attach, AttachedThreadsRunInParallel) {
  if (has_gil) GTEST_SKIP() << "only one thread runs at a time";
  Ref<Node> made;
  while_running([&] { made = make<Node>(); });
  EXPECT_TRUE(made);
}

TEST_F(Attach, HundredsOfThreadsMayTakePartAtOnce) {
  constexpr size_t threads = 200;
  std::atomic<size_t> arrived = 0;
  Event all_arrived;
  in_parallel(threads, [&](size_t) {
    const auto ring = make_ring(2);
    if (++arrived == threads) {
      EXPECT_EQ(collect().collected, 0U);
      all_arrived.set();
    }
    all_arrived.wait();
  });
  EXPECT_EQ(collect().collected, 2 * threads);
}

}  // namespace
}  // namespace ftgc::test
