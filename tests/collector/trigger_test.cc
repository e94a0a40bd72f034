#include "support/support.h"

namespace ftgc::test {
namespace {

using Automatic = HeapTest;

TEST_F(Automatic, CollectionCanBeSwitchedOffAndOn) {
  collect_eagerly();
  disable();
  EXPECT_FALSE(is_enabled());
  make_ring(2);
  cross_the_threshold();
  EXPECT_EQ(stats().collections, 0U);

  enable();
  EXPECT_TRUE(is_enabled());
  cross_the_threshold();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Automatic, NoCollectNestsAndLeavesExplicitCollectionsAlone) {
  collect_eagerly();
  {
    const NoCollect outer;
    {
      const NoCollect inner;
    }
    cross_the_threshold();
    EXPECT_EQ(stats().collections, 0U);
    EXPECT_GT(collect().collected, 0U);
  }
  cross_the_threshold();
  EXPECT_GT(stats().collections, 1U);
}

TEST_F(Automatic, NoCollectBindsOnlyItsOwnThread) {
  collect_eagerly();
  const NoCollect scope;
  on_thread(cross_the_threshold);
  EXPECT_GT(stats().collections, 0U);
}

TEST_F(Automatic, ObjectsThatDieByCountStartNoCollection) {
  enable();
  for (int i = 0; i < 1000; ++i) make_chain(1000);
  EXPECT_EQ(stats().collections, 0U);
}

TEST_F(Automatic, NoCollectionIsDueBeforeTheHeapHasGrownByBothMeasures) {
  configure({.policy = "full"});
  const auto live = make_many<Pair>(100'000);
  const auto collections_after = [](size_t garbage, const Options& changes) {
    configure(changes);
    collect();
    const size_t before = stats().collections;
    litter(garbage);
    return stats().collections - before;
  };
  enable();
  EXPECT_EQ(collections_after(200'000, {.min_growth = 64 * mib, .growth_percent = 10}), 0U);
  EXPECT_EQ(collections_after(200'000, {.min_growth = 64 * kib, .growth_percent = 400}), 0U);
  EXPECT_GT(collections_after(200'000, {.min_growth = 64 * kib, .growth_percent = 25}), 2U);
}

void expect_visits_to_grow_linearly(size_t frozen_objects) {
  constexpr size_t step = 100'000;
  const auto frozen = make_many<Pair>(frozen_objects);
  freeze();
  collect_eagerly();
  std::vector<Ref<Pair>> live;
  for (const size_t size : {step, 2 * step, 4 * step, 8 * step}) {
    while (live.size() < size) live.push_back(make<Pair>());
    if (size > frozen_objects) {
      EXPECT_GT(stats().examined, size / 4);
    }
    EXPECT_LT(stats().examined, 3 * size);
  }
}

TEST_F(Automatic, ObjectsVisitedGrowLinearlyWithTheLiveHeap) { expect_visits_to_grow_linearly(0); }

TEST_F(Automatic, ObjectsVisitedGrowLinearlyOverALargeFrozenHeap) {
  expect_visits_to_grow_linearly(500'000);
}

// Reads the statistics all the while, which must not put a collection off.
size_t peak_bytes_while_littering() {
  size_t peak = 0;
  for (int i = 0; i < 1000; ++i) {
    litter(1000);
    peak = std::max(peak, stats().live_bytes);
  }
  return peak;
}

size_t bound_of_a_fresh_process() { return 2 * options().min_growth.value_or(0); }

TEST_F(Automatic, GarbageStaysBounded) {
  enable();
  EXPECT_LT(peak_bytes_while_littering(), bound_of_a_fresh_process());
}

TEST_F(Automatic, GarbageStaysUnderTheSameBoundAfterAMillionObjectsWereFreed) {
  enable();
  auto chain = make_chain(1'000'000);
  collect();
  chain.reset();
  EXPECT_LT(peak_bytes_while_littering(), bound_of_a_fresh_process());
}

TEST_F(Automatic, GarbageStaysBoundedWhenShortLivedThreadsMakeIt) {
  collect_eagerly();
  for (int i = 0; i < 500; ++i) on_thread([] { litter(200); });
  EXPECT_LT(live_objects(), 500U * 200 / 2);
}

TEST_F(Automatic, CyclesOfLargeObjectsAreCollectedToo) {
  struct Large : Node {
    std::array<char, mib> bytes;
  };
  enable();
  for (int i = 0; i < 100; ++i) {
    const auto large = make<Large>();
    large->next = large;
    ASSERT_LT(Witness::alive(), 16U);
  }
}

TEST_F(Automatic, MemoryThatSmallCyclesOwnOutsideTheHeapLevelsOff) {
  struct Owner : Node, ExternalBytes {
    Owner() { set_external_bytes(buffer.size()); }
    std::vector<char> buffer = std::vector<char>(16 * mib, 'x');
  };
  const auto stable = make_many<Pair>(1'000'000);
  collect();
  enable();
  for (int i = 0; i < 64; ++i) {
    const auto owner = make<Owner>();
    owner->next = owner;
    ASSERT_LE(Witness::alive(), 32U);
  }
}

TEST_F(Automatic, CyclesThatAreMadeOnlyUnderALockAreCollected) {
  constexpr size_t count = 200'000;
  collect_eagerly();
  Mutex mutex;
  for (size_t i = 0; i < count; ++i) {
    safepoint();
    const std::lock_guard guard(mutex);
    litter(1);
  }
  EXPECT_LT(live_objects(), count / 4);
}

TEST_F(Automatic, TheBuffersOfContainersCountTowardsACollection) {
  enable();
  for (int i = 0; i < 200; ++i) {
    const auto list = make<List<>>();
    list->reserve(mib / sizeof(Ref<Object>));
    list->push_back(list);
    ASSERT_LT(stats().external_bytes, 32 * mib);
  }
}

}  // namespace
}  // namespace ftgc::test
