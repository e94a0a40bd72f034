#include "support/support.h"

namespace ftgc::test {
namespace {

using Deferred = HeapTest;

template <class T = Node>
Ref<T> make_deferred() {
  auto object = make<T>();
  defer_counts(object);
  return object;
}

// Takes the last reference.
void expect_to_die_only_at_a_collection(Ref<Object> object) {
  const size_t before = Witness::destroyed();
  collect();
  EXPECT_EQ(counts(object).state, CountState::deferred);
  EXPECT_EQ(refcount(object), 1U);
  object.reset();
  safepoint();
  EXPECT_EQ(Witness::destroyed(), before);
  collect();
  EXPECT_EQ(Witness::destroyed(), before + 1);
}

TEST_F(Deferred, AnObjectDiesOnlyAtACollectionEvenIfItIsALeaf) {
  expect_to_die_only_at_a_collection(make_deferred<Node>());
  expect_to_die_only_at_a_collection(make_deferred<Leaf>());
  make<Leaf>();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Deferred, AskingTwiceOrForNullChangesNothing) {
  auto node = make_deferred();
  defer_counts(node);
  defer_counts(Ref<Node>());
  expect_to_die_only_at_a_collection(std::move(node));
}

TEST_F(Deferred, AnyThreadMayAsk) {
  for (const auto run : {on_thread, on_unattached_thread}) {
    auto node = make<Node>();
    run([&] { defer_counts(node); });
    expect_to_die_only_at_a_collection(std::move(node));
  }
}

TEST_F(Deferred, AnotherThreadMayAskWhileTheOwnerCountsOrAsksToo) {
  Ref<Node> node;
  bool both = false;
  run_race(500, {.prepare = [&] { node = make<Node>(); },
                 .ours =
                     [&] {
                       const auto held = copies(node, 50);
                       both = !both;
                       if (both) defer_counts(node);
                     },
                 .theirs = [&] { defer_counts(node); },
                 .check = [&] { expect_to_die_only_at_a_collection(std::move(node)); }});
}

TEST_F(Deferred, AConstructorMayAskAndMayThenThrow) {
  struct Hot : Leaf {
    explicit Hot(bool fail) {
      defer_counts(ref(this));
      if (fail) throw std::runtime_error("no");
    }
  };
  expect_to_die_only_at_a_collection(make<Hot>(false));
  EXPECT_THROW(make<Hot>(true), std::runtime_error);
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Deferred, ReferencesFromBeforeAndFromThreadsThatHaveExitedAllCount) {
  auto node = make<Node>();
  auto early = copies(node, 300'000);
  defer_counts(node);
  std::vector<Ref<Object>> late;
  on_thread([&] { late = copies(node, 5); });
  EXPECT_EQ(refcount(node), 300'006U);
  on_thread([&] { early.clear(); });
  node.reset();
  collect();
  Ref<Object> last = late.front();
  on_unattached_thread([&] { late.clear(); });
  expect_to_die_only_at_a_collection(std::move(last));
}

TEST_F(Deferred, ACycleOfThemIsCollected) {
  auto ring = make_ring(3);
  defer_counts(ring);
  defer_counts(ring->next);
  ring->other = make_deferred<Leaf>();
  EXPECT_EQ(collect().collected, 0U);
  ring.reset();
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Deferred, GarbageThatPointsAtOneTakesOnlyItsOwnReference) {
  auto node = make_deferred();
  make_ring(2)->other = node;
  EXPECT_EQ(collect().collected, 2U);
  expect_to_die_only_at_a_collection(std::move(node));
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Deferred, AWeakReferenceLocksUntilTheCollection) {
  const Weak<Leaf> weak = make_deferred<Leaf>();
  Ref<Leaf> rescued;
  on_thread([&] { rescued = weak.lock(); });
  ASSERT_TRUE(rescued);
  expect_to_die_only_at_a_collection(std::move(rescued));
  EXPECT_TRUE(weak.expired());
}

TEST_F(Deferred, AFinalizerMayReviveItsObject) {
  Ref<Actor> revived;
  defer_counts(make<Actor>([&](Actor& self) { revived = ref(&self); }));
  EXPECT_EQ(collect().revived, 1U);
  expect_to_die_only_at_a_collection(std::move(revived));
}

TEST_F(Deferred, ANewObjectInheritsNoCountsFromDeadOnes) {
  for (int generation = 0; generation < 4; ++generation) {
    auto nodes = make_many<Node>(300);
    for (const auto& node : nodes) {
      defer_counts(node);
      ASSERT_EQ(refcount(node), 1U);
    }
    on_thread([&] {
      for (const auto& node : nodes) node->next = node;
    });
    EXPECT_EQ(collect().collected, 0U);
    nodes.clear();
    EXPECT_EQ(collect().collected, 300U);
  }
}

TEST_F(Deferred, ImmortalityWinsInEitherOrder) {
  auto nodes = make_many<Node>(2);
  defer_counts(nodes[0]);
  for (const auto& node : nodes) make_immortal(node);
  defer_counts(nodes[1]);
  for (const auto& node : nodes) EXPECT_EQ(counts(node).state, CountState::immortal);
  nodes.clear();
  collect();
  EXPECT_EQ(Witness::alive(), 2U);
}

TEST_F(Deferred, CopiesAndLoadsWriteNothingToTheObject) {
  if (has_gil) GTEST_SKIP() << "under the one lock, the count in the header is never contended";
  const Ref<Object> node = make_deferred();
  const AtomicRef<Object> field(node);
  const auto list = make<List<>>(std::array{node});
  expect_no_shared_writes([&] { return Ref<Object>(node); });
  expect_no_shared_writes([&] { return field.load(); });
  expect_no_shared_writes([&] {
    const Attached attached;
    return list->get(0);
  });
}

TEST_F(Deferred, ReadersHoldWholeObjectsWhileOthersAreCollected) {
  AtomicRef<Item> current(item(0));
  const auto read = [&] {
    const Ref<Item> held = current.load();
    const int id = id_of(held);
    safepoint();
    ASSERT_EQ(id_of(held), id);
  };
  read_while_writing(3000, read, [&](int round) {
    current.store(item(round));
    defer_counts(current.load());
    if (round % 100 == 0) collect();
  });
  current.store(nullptr);
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

}  // namespace
}  // namespace ftgc::test
