#include "support/support.h"

namespace ftgc::test {
namespace {

using AtomicRefs = HeapTest;

TEST_F(AtomicRefs, LoadStoreAndExchangeKeepTheCounts) {
  const auto a = make<Node>();
  const auto b = make<Node>();
  AtomicRef<Node> field;
  EXPECT_FALSE(field.load());
  field.store(a);
  EXPECT_EQ(field.load(), a);
  EXPECT_EQ(refcount(a), 2U);
  EXPECT_EQ(field.exchange(b), a);
  EXPECT_EQ(refcount(a), 1U);
  field = nullptr;
  EXPECT_EQ(refcount(b), 1U);
}

TEST_F(AtomicRefs, ReleaseTheirTargetWhenTheyEnd) {
  std::optional<AtomicRef<Node>> field(make<Node>());
  EXPECT_EQ(Witness::alive(), 1U);
  field.reset();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(AtomicRefs, CompareExchangeStoresOnlyOverWhatWasExpected) {
  const auto a = make<Node>();
  const auto b = make<Node>();
  AtomicRef<Node> field = a;
  Ref<Node> expected;
  EXPECT_FALSE(field.compare_exchange(expected, b));
  EXPECT_EQ(expected, a);
  EXPECT_EQ(refcount(b), 1U);

  EXPECT_TRUE(field.compare_exchange(expected, b));
  EXPECT_EQ(field.load(), b);
  EXPECT_EQ(refcount(a), 2U);
  EXPECT_EQ(refcount(b), 2U);
}

TEST_F(AtomicRefs, AnOldValueIsReleasedOnlyOnceTheNewOneIsInPlace) {
  const auto replacement = make<Actor>();
  AtomicRef<Actor> field;
  Ref<Actor> seen;
  field = make<Actor>([&](Actor&) { Thread([&] { seen = field.load(); }).join(); });
  field = replacement;
  EXPECT_EQ(seen, replacement);
}

TEST_F(AtomicRefs, ALoadThatRacesWithStoresGivesAWholeObject) {
  AtomicRef<Object> field = make<Leaf>();
  in_parallel(4, [&](size_t thread) {
    for (size_t i = 0; i < 100'000; ++i) {
      if (thread < 2) {
        // Phases of each type let empty pages change type under the readers.
        field = i / 5000 % 2 == 0 ? Ref<Object>(make<Leaf>()) : make<Node>();
        continue;
      }
      const Ref<Object> object = field.load();
      const Ref<Leaf> leaf = cast<Leaf>(object);
      ASSERT_TRUE(leaf ? leaf->witness.whole() : cast<Node>(object)->witness.whole());
      safepoint();
    }
  });
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(AtomicRefs, ALockFreeStackLosesNothingWhileCollectionsRun) {
  constexpr size_t threads = 3;
  constexpr size_t pushes = 20'000;
  collect_eagerly();
  AtomicRef<Node> top;
  in_parallel(threads, [&](size_t) {
    for (size_t i = 0; i < pushes; ++i) {
      const auto node = make<Node>();
      while (!top.compare_exchange(node->next, node)) {
      }
      if (i % 2 == 0) continue;
      Ref<Node> popped = top.load();
      while (!top.compare_exchange(popped, popped->next)) {
      }
    }
  });
  EXPECT_EQ(chain_length(top.load()), threads * pushes / 2);
  EXPECT_EQ(Witness::alive(), threads * pushes / 2);
}

}  // namespace
}  // namespace ftgc::test
