#include <set>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Biased = BiasedTest;

// Has another thread drop a reference that this one counted, while this one keeps running.
template <class T>
void queue(const Ref<T>& object) {
  Ref<T> copy = object;
  while_running([&] { copy.reset(); });
}

// An object whose only reference is the one in this thread's queue.
Weak<Node> queue_a_death() {
  const auto node = make<Node>();
  queue(node);
  return node;
}

TEST_F(Biased, TheOwnerCountsLocallyAndOthersShare) {
  const auto node = make<Node>();
  const auto ours = copies(node, 2);
  std::vector<Ref<Object>> theirs;
  while_running([&] { theirs = copies(node, 4); });

  const Counts now = counts(node);
  EXPECT_EQ(now.owner, thread_tag());
  EXPECT_EQ(now.local, 3);
  EXPECT_EQ(now.shared, 4);
  EXPECT_EQ(now.state, CountState::owned);
  EXPECT_EQ(refcount(node), 7U);
}

TEST_F(Biased, TheOwnerMergesWhenItsLastReferenceGoes) {
  auto ours = make<Node>();
  Ref<Node> theirs;
  while_running([&] { theirs = ours; });
  ours.reset();

  const Counts now = counts(theirs);
  EXPECT_EQ(now.state, CountState::merged);
  EXPECT_EQ(now.owner, 0U);
  EXPECT_EQ(now.local, 0);
  EXPECT_EQ(now.shared, 1);
  while_running([&] { theirs.reset(); });
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Biased, ADropThatWouldGoNegativeQueuesAndTheOwnerMergesAtASafepoint) {
  const auto node = make<Node>();
  queue(node);
  EXPECT_EQ(counts(node).state, CountState::queued);
  EXPECT_EQ(refcount(node), 1U);
  safepoint();
  EXPECT_EQ(counts(node).state, CountState::merged);
  EXPECT_EQ(refcount(node), 1U);
}

TEST_F(Biased, TheSharedCountGoesNegativeOnceTheObjectIsQueued) {
  const auto node = make<Node>();
  auto held = copies(node, 10);
  while_running([&] { held.clear(); });
  EXPECT_LT(counts(node).shared, 0);
  EXPECT_EQ(refcount(node), 1U);
}

TEST_F(Biased, AQueuedObjectDiesAtTheOwnersSafepointAndWeakReferencesLockUntilThen) {
  const Weak<Node> weak = queue_a_death();
  EXPECT_TRUE(weak.lock());
  while_running([&] { EXPECT_TRUE(weak.lock()); });
  EXPECT_EQ(Witness::alive(), 1U);
  safepoint();
  EXPECT_EQ(Witness::alive(), 0U);
  EXPECT_FALSE(weak.lock());
}

TEST_F(Biased, AQueuedObjectDiesWhenTheOwnerDetaches) {
  queue_a_death();
  const Detached detached;
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Biased, AQueuedObjectDiesWhenTheOwnerExits) {
  on_thread(queue_a_death);
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Biased, AQueuedObjectThatWasUpgradedSurvivesTheMerge) {
  const Ref<Node> rescued = queue_a_death().lock();
  safepoint();
  EXPECT_EQ(refcount(rescued), 1U);
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(Biased, AQueuedCycleIsGoneWhenCollectReturns) {
  queue(make_ring(3));
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

template <class Scope, class... Args>
void expect_queued_deaths_to_wait_for(Args&... args) {
  {
    const Scope scope(args...);
    queue_a_death();
    safepoint();
    make_many<Pair>(10'000);
    {
      const Detached detached;
    }
    EXPECT_EQ(Witness::alive(), 1U);
  }
  safepoint();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Biased, NoQueuedDeathRunsInsideNoCollect) { expect_queued_deaths_to_wait_for<NoCollect>(); }

TEST_F(Biased, NoQueuedDeathRunsUnderALock) {
  const auto object = make<Pair>();
  expect_queued_deaths_to_wait_for<Lock>(object);
}

TEST_F(Biased, NoQueuedDeathRunsUnderAMutex) {
  Mutex mutex;
  expect_queued_deaths_to_wait_for<std::lock_guard<Mutex>>(mutex);
}

TEST_F(Biased, ADeathQueuedToAnOwnerThatDetachesUnderALockRunsAtAnotherThreadsSafepoint) {
  Event running, owner_away, checked;
  const Thread other([&] {
    running.set();
    owner_away.block();
    safepoint();
    EXPECT_EQ(Witness::alive(), 0U);
    checked.set();
  });
  running.wait();
  const Lock lock(make<Pair>());
  queue_a_death();
  const Detached detached;
  owner_away.set();
  checked.block();
}

// Set while a thread does something that no unrelated finalizer may interrupt.
thread_local bool undisturbed = false;

struct Intruder : Leaf {
  void finalize() const { EXPECT_FALSE(undisturbed); }
};

TEST_F(Biased, NoQueuedDeathRunsWhileADestructorWaitsForAMutex) {
  Mutex mutex;
  Event held, destroying;
  const Thread holder([&] {
    const std::lock_guard guard(mutex);
    held.set();
    destroying.wait();
    const Detached detached;
    std::this_thread::sleep_for(50ms);  // for the other to start waiting, which it cannot announce
  });
  held.wait();
  auto waiter = make<Actor>(nullptr, [&](Actor&) {
    destroying.set();
    const std::lock_guard guard(mutex);
  });
  queue(make<Intruder>());

  undisturbed = true;
  waiter.reset();
  undisturbed = false;
  poll_until([] { return Witness::destroyed() == 2; });
}

TEST_F(Biased, NoQueuedDeathRunsWhileADetachedThreadCopiesAReference) {
  const auto copied = make<Pair>();
  for (int round = 0; round < 5; ++round) {
    auto intruders = make_many<Intruder>(20'000);
    const std::vector<Weak<Intruder>> no_hand_off(intruders.begin(), intruders.end());
    const Detached detached;
    Event dropped;
    const Thread dropper([&] {
      intruders.clear();
      dropped.set();
    });
    while (!dropped.is_set()) {
      Ref<Pair> copy;
      undisturbed = true;
      copy = copied;
      undisturbed = false;
    }
  }
  safepoint();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Biased, AnOnlyReferenceThatIsHandedOffDiesAtOnce) {
  auto chain = make_chain(1000);
  while_running([&] {
    chain.reset();
    EXPECT_EQ(Witness::alive(), 0U);
  });
}

TEST_F(Biased, AHandOffSparesAnObjectThatAnotherThreadHasCounted) {
  auto handed = make<Node>();
  Ref<Node> kept;
  while_running([&] {
    kept = handed;
    handed.reset();
  });
  safepoint();
  EXPECT_EQ(Witness::alive(), 1U);
  EXPECT_EQ(refcount(kept), 1U);
}

TEST_F(Biased, AHandOffOfAWeaklyHeldObjectWaitsForTheOwner) {
  auto node = make<Node>();
  const Weak<Node> weak = node;
  while_running([&] { node.reset(); });
  EXPECT_TRUE(weak.lock());
  safepoint();
  EXPECT_TRUE(weak.expired());
}

TEST_F(Biased, ThreadsThatRunTogetherHaveDifferentTags) {
  const uint32_t ours = thread_tag();
  EXPECT_NE(ours, 0U);
  on_thread([&] { EXPECT_NE(thread_tag(), ours); });
}

TEST_F(Biased, ATagIsReusedAndTheCountsOfItsObjectsStayExact) {
  constexpr size_t threads = 200;
  std::set<uint32_t> tags;
  std::vector<Ref<Node>> nodes;
  for (size_t i = 0; i < threads; ++i) {
    on_thread([&] {
      tags.insert(thread_tag());
      const std::vector<Ref<Node>> inherited = nodes;
      nodes = inherited;
      nodes.push_back(make<Node>());
    });
  }
  EXPECT_LT(tags.size(), threads / 2);
  for (const auto& node : nodes) ASSERT_EQ(refcount(node), 1U);
  nodes.clear();
  EXPECT_EQ(Witness::destroyed(), threads);
}

}  // namespace
}  // namespace ftgc::test
