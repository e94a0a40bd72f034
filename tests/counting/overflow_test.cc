#include "support/support.h"

namespace ftgc::test {
namespace {

using Overflow = HeapTest;

// Around the width of the local count, of the shared count, and far beyond both.
constexpr std::array<size_t, 10> large_counts = {8'190,  8'191,  8'192,  16'384,  16'385,
                                                 24'576, 32'768, 65'536, 262'144, 2'100'000};

using Runner = void (*)(const Task&);
void here(const Task& task) { task(); }

void expect_exact_up_and_down(Runner raise, Runner lower) {
  for (const size_t count : large_counts) {
    SCOPED_TRACE(count);
    auto node = make<Node>();
    std::vector<Ref<Object>> held;
    raise([&] { held = copies(node, count); });
    ASSERT_EQ(refcount(node), count + 1);
    EXPECT_FALSE(is_immortal(node));

    lower([&] { held.resize(count / 2); });
    ASSERT_EQ(refcount(node), count / 2 + 1);
    lower([&] { held.clear(); });
    ASSERT_EQ(refcount(node), 1U);
    ASSERT_EQ(Witness::alive(), 1U);

    node.reset();
    safepoint();
    ASSERT_EQ(Witness::alive(), 0U);
  }
}

TEST_F(Overflow, CountsStayExactOnTheOwner) { expect_exact_up_and_down(here, here); }

TEST_F(Overflow, CountsStayExactOnOtherThreads) { expect_exact_up_and_down(on_thread, on_thread); }

TEST_F(Overflow, TheOwnerMayDropWhatOthersCounted) { expect_exact_up_and_down(on_thread, here); }

TEST_F(Overflow, OthersMayDropWhatADetachedOwnerCounted) {
  expect_exact_up_and_down(here, on_thread);
}

TEST_F(Overflow, OthersMayDropWhatARunningOwnerCounted) {
  if (has_gil) GTEST_SKIP() << "only one thread runs at a time";
  expect_exact_up_and_down(here, while_running);
}

TEST_F(Overflow, ThreadsMayCrossTheLimitsTogether) {
  auto node = make<Node>();
  const auto rise_and_fall = [&] {
    for (int round = 0; round < 5; ++round) copies(node, 100'000);
  };
  {
    const Thread first(rise_and_fall);
    const Thread second(rise_and_fall);
    rise_and_fall();
  }
  EXPECT_EQ(refcount(node), 1U);
  node.reset();
  EXPECT_EQ(Witness::destroyed(), 1U);
}

TEST_F(Overflow, LockFreeLoadsMayCrossTheLimits) {
  auto node = make<Node>();
  const Weak<Node> weak = node;
  std::vector<Ref<Node>> held;
  const auto upgrade_many = [&] {
    for (int i = 0; i < 150'000; ++i) held.push_back(weak.lock());
  };
  upgrade_many();
  on_thread(upgrade_many);
  EXPECT_EQ(refcount(node), held.size() + 1);
  node.reset();
  held.clear();
  EXPECT_EQ(Witness::destroyed(), 1U);
}

// A collector that keeps counts in few bits must not take one for another that differs by 2^n.
void expect_cycle_freed_only_when_unheld(size_t inside, size_t outside) {
  SCOPED_TRACE(testing::Message() << inside << " from inside, " << outside << " from outside");
  auto bag = make<Bag>();
  bag->items = copies(bag, inside);
  auto held = copies(bag, outside);
  bag.reset();
  ASSERT_EQ(collect().collected, 0U);
  ASSERT_EQ(refcount(held.front()), inside + outside);
  held.clear();
  ASSERT_EQ(collect().collected, 1U);
  ASSERT_EQ(Witness::alive(), 0U);
}

TEST_F(Overflow, TheCollectorIsExactAroundMultiplesOf128) {
  std::vector<size_t> counts = {1, 2};
  for (const size_t multiple : {128U, 256U, 384U, 512U, 1024U}) {
    counts.insert(counts.end(), {multiple - 2, multiple - 1, multiple, multiple + 1});
  }
  for (const size_t inside : counts) {
    for (const size_t outside : counts) {
      ASSERT_NO_FATAL_FAILURE(expect_cycle_freed_only_when_unheld(inside, outside));
    }
  }
}

TEST_F(Overflow, TheCollectorIsExactForCountsThatHaveSpilled) {
  for (const size_t count : large_counts) {
    ASSERT_NO_FATAL_FAILURE(expect_cycle_freed_only_when_unheld(count, 1));
    ASSERT_NO_FATAL_FAILURE(expect_cycle_freed_only_when_unheld(1, count));
  }
  expect_cycle_freed_only_when_unheld(65'536, 65'536);
}

}  // namespace
}  // namespace ftgc::test
