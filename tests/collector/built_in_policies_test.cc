#include "support/support.h"

namespace ftgc::test {
namespace {

class EveryPolicy : public HeapTest, public testing::WithParamInterface<std::string> {
 protected:
  EveryPolicy() { configure({.policy = GetParam()}); }
};
INSTANTIATE_TEST_SUITE_P(, EveryPolicy, testing::ValuesIn(collecting_policies));

TEST_P(EveryPolicy, BuildingAHeapTakesLinearWork) {
  size_t work = 0;
  const Hook hook = after_collection([&](const Collection& collection) {
    work += collection.examined;
    for (const Counter& counter : collection.counters) {
      if (counter.name == "work") work += static_cast<size_t>(counter.value);
    }
  });
  collect_eagerly();
  Ref<Pair> list;
  for (size_t size = 1; size <= 800'000; ++size) {
    auto head = make<Pair>();
    head->left = std::move(list);
    list = std::move(head);
    if (size % 200'000 == 0) {
      EXPECT_LT(work, 40 * size);
    }
  }
  EXPECT_GT(work, 400'000U);
}

TEST_P(EveryPolicy, CollectIsExactAtAnyMoment) {
  collect_eagerly();
  const auto live = make_ring(20'000);
  for (size_t garbage = 1000; garbage < 60'000; garbage += 7000) {
    make_ring(garbage);
    collect();
    EXPECT_EQ(live_objects(), 20'000U);
  }
}

TEST_P(EveryPolicy, ManyThreadsCannotOutrunIt) {
  enable();
  std::atomic<size_t> peak = 0;
  in_parallel(6, [&](size_t /*index*/) {
    for (int i = 0; i < 40; ++i) {
      litter(20'000);
      peak = std::max<size_t>(peak, stats().live_bytes);
    }
  });
  EXPECT_LT(peak, 24 * mib);  // of 110 that were made
}

TEST_P(EveryPolicy, GarbageThatIsMostlyLeavesStaysBounded) {
  struct Blob : Object {
    std::array<char, 100 * kib> bytes;
  };
  configure({.min_growth = mib});
  enable();
  for (int i = 0; i < 600; ++i) {
    make_ring(1)->other = make<Blob>();
    ASSERT_LT(stats().live_bytes, 12 * mib);
  }
}

TEST_P(EveryPolicy, DeferredLeavesAndCyclesThatFinalizersMakeStayBounded) {
  const auto old = make_many<Pair>(5000);
  collect();
  collect_eagerly();
  for (int i = 0; i < 100'000; ++i) defer_counts(make<Leaf>());
  EXPECT_LT(Witness::alive(), 50'000U);
  collect();
  for (int i = 0; i < 50'000; ++i) make<Actor>([](Actor& self) { self.partner = ref(&self); });
  EXPECT_LT(Witness::alive(), 25'000U);
}

using None = HeapTest;

TEST_F(None, NeverCollectsUnasked) {
  configure({.policy = "none"});
  collect_eagerly();
  cross_the_threshold();
  EXPECT_EQ(stats().collections, 0U);
  EXPECT_EQ(collect().collected, 50'000U);
}

using Adaptive = HeapTest;

TEST_F(Adaptive, YoungCyclesDieWithoutALookAtTheOldHeap) {
  const auto old = make_many<Pair>(500'000);
  collect();
  enable();
  const Log log;
  litter(1'000'000);
  EXPECT_EQ(log.caused_by("nursery").size(), log.all().size());
  for (const Collection& each : log.all()) EXPECT_LE(each.examined, each.collected + 2);
  EXPECT_LT(live_objects(), 500'000 + 2 * mib / sizeof(Pair));
}

TEST_F(Adaptive, ItRestsWhileTheYoungSurviveAndResumesWhenTheyDie) {
  configure({.policy = "adaptive:nursery=64K", .min_growth = 16 * mib});
  enable();
  const auto live = make_many<Pair>(500'000);
  EXPECT_LT(stats().examined, 50'000U);
  litter(500'000);
  EXPECT_GT(stats().collected, 350'000U);
  EXPECT_EQ(stats().generations[oldest_age].collections, 0U);
}

TEST_F(Adaptive, OldGarbageGoesEvenIfTheHeapDoesNotGrow) {
  configure({.policy = "adaptive:nursery=16K"});
  auto ring = make_ring(10'000);
  collect();
  ring.reset();
  collect_eagerly();
  const Log log;
  litter(400'000);
  EXPECT_EQ(Witness::alive(), 0U);
  EXPECT_FALSE(log.caused_by("churn").empty());
}

class MarkSweep : public HeapTest {
 protected:
  MarkSweep() { configure({.policy = "mark-sweep", .trigger = "request"}); }

  Collection automatic() {
    enable();
    request_collection();
    safepoint();
    return log.all().back();
  }

  Log log;
};

TEST_F(MarkSweep, WhatKnownRootsReachSkipsTheExactCheck) {
  const auto ring = make_ring(100'000);
  automatic();
  automatic();
  make_ring(7);
  const Collection collection = automatic();
  EXPECT_EQ(collection.examined, 7U);
  EXPECT_EQ(collection.collected, 7U);
}

TEST_F(MarkSweep, AKnownRootThatHasBecomeGarbageGoesAtOnce) {
  const auto kept = make_ring(10);
  auto dropped = make_ring(1000);
  for (int i = 0; i < 3; ++i) automatic();
  dropped.reset();
  const Collection collection = automatic();
  EXPECT_EQ(collection.examined, 1000U);
  EXPECT_EQ(collection.collected, 1000U);
}

TEST_F(MarkSweep, AKnownRootThatOnlyItsOwnEphemeronHoldsGoesInTheEnd) {
  const auto map = make<WeakKeyMap<Node, Node>>();
  auto key = make<Node>();
  map->set(key, make<Node>());
  map->get(key)->next = key;
  for (int i = 0; i < 3; ++i) automatic();
  key.reset();
  for (int i = 0; i < 8; ++i) automatic();
  EXPECT_EQ(Witness::alive(), 0U);
}

// With the least target, every slice does about the least work, however fast the machine.
class Incremental : public HeapTest {
 protected:
  Incremental() { configure({.policy = "incremental:target=10us", .trigger = "idle"}); }

  // Makes the heap old, lets `change` make garbage of it, and runs one cycle.
  void run_cycle(const Task& change, const Task& between_slices = [] {}) {
    collect();
    change();
    enable();
    const Log log;
    while (notify_idle()) between_slices();
    slices = log.all().size();
    for (const Collection& each : log.all()) most_examined = std::max(most_examined, each.examined);
  }

  size_t slices = 0;
  size_t most_examined = 0;
};

TEST_F(Incremental, OneCycleFreesAChainOfRingsAFewAtATime) {
  const auto live = make_ring(20'000);
  std::vector<Ref<Node>> rings(4000);
  for (auto& ring : rings) ring = make_ring(5);
  Dice dice;
  std::ranges::shuffle(rings, dice);
  for (size_t i = 1; i < rings.size(); ++i) rings[i]->next->other = rings[i - 1];
  run_cycle([&] { rings.clear(); });
  EXPECT_EQ(Witness::alive(), 20'000U);
  EXPECT_GT(slices, 50U);
  EXPECT_LT(most_examined, 5000U);
}

TEST_F(Incremental, IdleTimeFreesAWholeBacklogOfYoungGarbage) {
  configure({.finalizer_thread = true});
  run_cycle([] { litter(100'000); });
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Incremental, AHugeRingGoesInOnePiece) {
  auto ring = make_ring(50'000);
  run_cycle([&] { ring.reset(); });
  EXPECT_EQ(Witness::alive(), 0U);
  EXPECT_EQ(most_examined, 50'000U);
}

TEST_F(Incremental, PopularDeferredAndEphemeronGarbageGoes) {
  const auto map = make<WeakKeyMap<Node, Bag>>();
  auto hub = make<Bag>();
  for (const auto& node : make_many<Node>(300)) {
    node->other = hub;
    hub->items.emplace_back(node);
  }
  defer_counts(hub);
  auto key = make<Node>();
  map->set(key, make<Bag>());
  map->get(key)->items = {key, hub};
  run_cycle([&] {
    hub.reset();
    key.reset();
  });
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Incremental, ALiveRingThatTheSearchMissesCausesNoLongPause) {
  Ref<Node> cursor = make_ring(50'000);
  // Its one root moves between slices, as often as not to a page that has been read.
  Dice dice;
  run_cycle([] {},
            [&] {
              if (slices++ > 260) return;
              for (size_t steps = dice.below(50'000); steps > 0; --steps) cursor = cursor->next;
            });
  EXPECT_EQ(Witness::alive(), 50'000U);
  EXPECT_LT(most_examined, 5000U);
}

// The shortest target stands for a slow machine.
class IncrementalGarbage : public EveryPolicy {};
INSTANTIATE_TEST_SUITE_P(, IncrementalGarbage,
                         testing::Values("incremental", "incremental:target=10us"));

TEST_P(IncrementalGarbage, StaysUnderHalfTheLiveHeapThoughAllOfItGrowsOldFirst) {
  constexpr size_t live_size = 400'000;
  configure({.min_growth = 256 * kib});
  const auto live = make_many<Pair>(live_size);
  std::vector<Ref<Node>> window(10'000);
  for (auto& ring : window) ring = make_ring(4);
  collect();
  const size_t live_bytes = stats().live_bytes;
  enable();
  size_t peak = 0;
  for (size_t step = 0; step < 300'000; ++step) {
    window[step % window.size()] = make_ring(4);
    if (step % 500 == 0) peak = std::max(peak, stats().live_bytes);
  }
  EXPECT_LT(peak, live_bytes * 3 / 2);
  EXPECT_EQ(stats().generations[oldest_age].collections, 1U);
}

}  // namespace
}  // namespace ftgc::test
