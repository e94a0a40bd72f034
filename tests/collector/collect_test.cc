#include <queue>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Collect = HeapTest;

TEST_F(Collect, AnEmptyHeapHasNoGarbage) {
  const Collection result = collect();
  EXPECT_EQ(result.collected + result.revived + result.examined, 0U);
  EXPECT_FALSE(result.skipped);
}

TEST_F(Collect, CountsTheTracedObjectsThatWereUnreachable) {
  const auto live = make_ring(5);
  make_ring(3)->other = make_chain(4);
  make_ring(1)->other = make<Leaf>();
  const Collection result = collect();
  EXPECT_EQ(result.collected, 8U);
  EXPECT_EQ(result.examined, 13U);
  EXPECT_EQ(live_objects(), 5U);
  EXPECT_EQ(collect().collected, 0U);
}

Ref<Node> global_root;

TEST_F(Collect, AnyRefThatNoTraceReportsIsARoot) {
  {
    global_root = make_ring(2);
    const auto on_stack = make_ring(2);
    const Task in_lambda = [held = make_ring(2)] {};
    std::queue<Ref<Node>> in_queue;
    in_queue.push(make_ring(2));
    const AtomicRef<Node> in_atomic = make_ring(2);
    EXPECT_EQ(collect().collected, 0U);
    global_root.reset();
  }
  EXPECT_EQ(collect().collected, 10U);
}

TEST_F(Collect, AFieldLeftOutOfTraceLeaksAndNeverDangles) {
  struct Forgetful : Object {
    Ref<Node> forgotten;
    void trace(Tracer& /*visit*/) {}
  };
  Weak<Forgetful> weak;
  {
    const auto object = make<Forgetful>();
    object->forgotten = make_ring(2);
    object->forgotten->other = object;
    weak = object;
  }
  EXPECT_EQ(collect().collected, 0U);
  EXPECT_EQ(chain_length(weak.lock()->forgotten), 2U);
}

TEST_F(Collect, GarbageGivesUpItsReferencesToLiveObjects) {
  const auto live = make<Node>();
  const auto leaf = make<Leaf>();
  make_ring(2)->other = live;
  make_ring(2)->other = leaf;
  EXPECT_EQ(collect().collected, 4U);
  EXPECT_EQ(refcount(live), 1U);
  EXPECT_EQ(refcount(leaf), 1U);
}

TEST_F(Collect, WhatTheLastCollectionFoundLiveMayBeGarbageInTheNext) {
  auto first = make_ring(100);
  auto second = make_ring(100);
  first->other = second;
  for (int i = 0; i < 2; ++i) EXPECT_EQ(collect().collected, 0U);
  second.reset();
  EXPECT_EQ(collect().collected, 0U);
  first.reset();
  EXPECT_EQ(collect().collected, 200U);
}

TEST_F(Collect, FindsACycleThatSpansThreads) {
  auto head = make<Node>();
  Ref<Node> tail = head;
  for (int i = 0; i < 4; ++i) on_thread([&] { tail = tail->next = make<Node>(); });
  tail->next = std::move(head);
  EXPECT_EQ(collect().collected, 0U);
  tail.reset();
  EXPECT_EQ(collect().collected, 5U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Collect, WorksOnAThreadThatIsNotAttached) {
  make_ring(2);
  on_unattached_thread([] {
    EXPECT_EQ(collect().collected, 2U);
    EXPECT_FALSE(is_attached());
  });
}

void leave_cycle(Actor::Script finalizer, Actor::Script destructor = nullptr) {
  marry(make<Actor>(std::move(finalizer), std::move(destructor)), make<Actor>());
}

TEST_F(Collect, WaitsForACollectionInProgressAndThenMakesItsOwn) {
  Event finalizing, calling;
  std::atomic<bool> first_finalized = false;
  leave_cycle([&](Actor&) {
    finalizing.set();
    calling.wait();
    first_finalized = true;
  });
  const Thread first([] { collect(); });
  finalizing.wait();
  make_ring(3);
  calling.set();
  const Collection second = collect();
  EXPECT_TRUE(first_finalized);
  EXPECT_EQ(second.collected, 3U);
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Collect, TheCallersGarbageIsGoneOnReturnThoughOthersCollectToo) {
  collect_eagerly();
  in_parallel(3, [](size_t) {
    for (int i = 0; i < 200; ++i) {
      bool destroyed = false;
      leave_cycle(nullptr, [&](Actor&) { destroyed = true; });
      litter(500);
      EXPECT_FALSE(collect().skipped);
      ASSERT_TRUE(destroyed);
    }
  });
}

TEST_F(Collect, FromUserCodeOfACollectionReturnsAtOnceAndSaysSo) {
  int skipped = 0;
  const auto nest = [&] { skipped += collect().skipped ? 1 : 0; };
  leave_cycle([&](Actor&) { nest(); }, [&](Actor&) { nest(); });
  on_death(make_ring(1), nest);
  EXPECT_FALSE(collect().skipped);
  EXPECT_EQ(skipped, 3);
  EXPECT_EQ(stats().collections, 1U);
}

TEST_F(Collect, GarbageThatAFinalizerMakesWaitsForALaterCollection) {
  collect_eagerly();
  leave_cycle([](Actor&) {
    const size_t before = stats().collections;
    make_ring(3);
    cross_the_threshold();
    EXPECT_TRUE(collect().skipped);
    EXPECT_EQ(stats().collections, before);
  });
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(Witness::alive(), 3U);
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Collect, PausesASecondTimeOnlyIfUserCodeCouldHaveRevivedSomething) {
  make_ring(2);
  collect();
  EXPECT_EQ(stats().pauses, 1U);
  leave_cycle([](Actor&) {});
  collect();
  EXPECT_EQ(stats().pauses, 3U);
}

}  // namespace
}  // namespace ftgc::test
