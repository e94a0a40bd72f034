#include "support/support.h"

namespace ftgc::test {
namespace {

class Hooks : public HeapTest {
 protected:
  Hook note_before(char mark) {
    return before_collection([this, mark] { log += mark; });
  }
  Hook note_after() {
    return after_collection([this](const Collection& done) {
      log += done.skipped ? "skipped" : std::to_string(done.collected);
    });
  }

  std::string log;
};

TEST_F(Hooks, SurroundACollectionOldestFirstUntilTheyAreRemoved) {
  const Hook after = note_after();
  Hook first = note_before('a');
  const Hook second = note_before('b');
  marry(make<Actor>(), make<Actor>(nullptr, [&](Actor&) { log += '~'; }));
  collect();
  first.reset();
  collect();
  EXPECT_EQ(log, "ab~2b0");
}

TEST_F(Hooks, RunForEachAutomaticCollection) {
  const Hook hook = note_before('a');
  collect_eagerly();
  cross_the_threshold();
  EXPECT_FALSE(log.empty());
  EXPECT_EQ(log.size(), stats().collections);
}

TEST_F(Hooks, RunOutsideThePauseAndMayUseTheHeapButNotNest) {
  const Hook before = before_collection([] {
    on_thread([] { make_ring(3); });
    EXPECT_TRUE(collect().skipped);
  });
  const Hook after = after_collection([](const Collection&) { on_thread([] { make_ring(2); }); });
  EXPECT_EQ(collect().collected, 3U);
  EXPECT_EQ(Witness::alive(), 2U);
}

TEST_F(Hooks, AnExceptionIsReportedAndTheRestGoOn) {
  const Hook thrower = before_collection([] { throw std::runtime_error("from a hook"); });
  const Hook next = note_before('a');
  const Hook after = note_after();
  EXPECT_TRUE(mentions(stderr_of([] { collect(); }), "from a hook"));
  EXPECT_EQ(log, "a0");
}

TEST_F(Hooks, OneMayReplaceItself) {
  Hook hook = before_collection([&] {
    hook = note_before('b');
    log += 'a';
  });
  collect();
  collect();
  EXPECT_EQ(log, "ab");
}

TEST_F(Hooks, RemovalWaitsForACallOnAnotherThread) {
  Event calling, removing;
  Hook hook = before_collection([&] {
    calling.set();
    removing.wait();
    on_thread([&] { log = "returned"; });
  });
  const Thread collector([] { collect(); });
  calling.wait();
  removing.set();
  hook.reset();
  EXPECT_EQ(log, "returned");
}

TEST_F(Hooks, AfterFollowsBeforeEvenIfTheWorldDidNotStop) {
  if (has_gil) GTEST_SKIP() << "the collecting thread is the only one that is attached";
  configure({.stall_timeout = 50ms});
  const Hook before = note_before('a');
  const Hook after = note_after();
  while_running([] { EXPECT_THROW(collect(), Stalled); });
  EXPECT_EQ(log, "askipped");
}

using Shutdown = HeapTest;

TEST_F(Shutdown, CollectsFrozenGarbageAndWhatPendingActionsLetGo) {
  std::string log;
  make_ring(2);
  freeze();
  const auto target = make<Leaf>();
  on_death(target, [&, ring = make_ring(3)] { log += '1'; });
  on_death(target, [&] { log += '2'; });
  EXPECT_EQ(shutdown().objects, 1U);
  EXPECT_EQ(shutdown().objects, 1U);
  EXPECT_EQ(log, "21");
}

TEST_F(Shutdown, ReportsTheMortalRemainderByTypeWithTheLargestFirst) {
  const auto chain = make_chain(3);
  const auto text = make<Str>(std::string(kib, 'x'));
  make_immortal(make<Leaf>());
  const ShutdownReport report = shutdown();
  EXPECT_EQ(report.objects, 4U);
  EXPECT_EQ(report.immortal_objects, 1U);
  EXPECT_EQ(report.bytes, 3 * size_of(chain) + size_of(text));
  ASSERT_EQ(report.types.size(), 2U);
  EXPECT_EQ(report.types[0].bytes, size_of(text));
  EXPECT_EQ(report.types[1].objects, 3U);
  EXPECT_TRUE(mentions(report.to_string(), "Node"));
}

TEST_F(Shutdown, LeavesTheHeapUsable) {
  EXPECT_TRUE(shutdown().types.empty());
  make_ring(2);
  EXPECT_EQ(collect().collected, 2U);
}

TEST_F(Shutdown, LikeFreezingIsRefusedInsideACollection) {
  marry(make<Actor>(), make<Actor>([](Actor&) {
          EXPECT_TRUE(mentions(thrown_by<std::logic_error>(shutdown), "shutdown()"));
          EXPECT_TRUE(mentions(thrown_by<std::logic_error>(freeze), " freeze()"));
          EXPECT_TRUE(mentions(thrown_by<std::logic_error>(unfreeze), "unfreeze()"));
        }));
  EXPECT_EQ(collect().collected, 2U);
}

class FinalizerThread : public HeapTest {
 protected:
  FinalizerThread() { configure({.finalizer_thread = true}); }

  // Its action, finalizer and destructor each note whether they ran here or away.
  Ref<Actor> make_reporter() {
    const auto note = [this, here = std::this_thread::get_id()](auto&...) {
      log += std::this_thread::get_id() == here ? 'h' : 'a';
    };
    auto reporter = make<Actor>(note, note);
    on_death(reporter, note);
    return reporter;
  }

  std::string log;
};

TEST_F(FinalizerThread, HasRunTheUserCodeWhenCollectReturns) {
  marry(make_reporter(), make<Actor>());
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(log, "aaa");
}

TEST_F(FinalizerThread, RunsTheUserCodeOfAutomaticCollections) {
  marry(make_reporter(), make<Actor>());
  collect_eagerly();
  while (Witness::alive() != 0) litter(100);
  collect();
  EXPECT_EQ(log, "aaa");
}

TEST_F(FinalizerThread, LeavesDeathsByCountAloneAndCanBeSwitchedOff) {
  collect();
  make_reporter();
  configure({.finalizer_thread = false});
  marry(make_reporter(), make<Actor>());
  collect();
  EXPECT_EQ(log, "hhhhhh");
}

TEST_F(FinalizerThread, AFinalizerThatBlocksDoesNotHoldUpThreadsThatAllocate) {
  Event started, allocated;
  marry(make<Actor>(), make<Actor>([&](Actor&) {
          started.set();
          allocated.wait();
          EXPECT_TRUE(collect().skipped);
        }));
  collect_eagerly();
  while (!started.is_set()) litter(100);
  cross_the_threshold();
  allocated.set();
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(FinalizerThread, EachCallersGarbageIsGoneWhenItsCollectReturns) {
  in_parallel(3, [](size_t) {
    for (int i = 0; i < 50; ++i) {
      const Weak<Node> ring = make_ring(2);
      collect();
      ASSERT_TRUE(ring.expired());
    }
  });
}

TEST_F(Shutdown, CollectsAChainThatGoesOneLinkAtATime) {
  struct Link : Object {
    Ref<Link> untraced;
  };
  Ref<Link> head;
  for (int length = 0; length < 40; ++length) {
    auto link = make<Link>();
    link->untraced = std::move(head);
    defer_counts(link);
    head = std::move(link);
  }
  head.reset();
  EXPECT_EQ(shutdown().objects, 0U);
}

TEST_F(FinalizerThread, ADeathThatIsQueuedToItMayCollect) {
  if (variant != "biased") GTEST_SKIP() << "only this variant queues deaths";
  configure({.finalizer_thread = true});
  std::atomic<bool> collected = false;
  auto garbage = make<Actor>([&](Actor&) {
    auto queued = make<Actor>([&](Actor&) { collected = !collect().skipped; });
    const Weak touch(queued);
    std::thread([moved = std::move(queued)]() mutable { moved.reset(); }).join();
  });
  garbage->partner = garbage;
  garbage.reset();
  collect();
  EXPECT_TRUE(collected);
}

}  // namespace
}  // namespace ftgc::test
