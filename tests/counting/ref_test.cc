#include <unordered_set>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Refs = HeapTest;

static_assert(sizeof(Ref<Node>) == sizeof(void*));
static_assert(std::is_nothrow_move_constructible_v<Ref<Node>>);
static_assert(std::is_convertible_v<Ref<Node>, Ref<const Object>>);
static_assert(!std::is_constructible_v<Ref<Node>, Ref<Object>>);
static_assert(!std::is_constructible_v<Ref<Node>, Ref<const Node>>);
static_assert(!std::is_constructible_v<Ref<Node>, Node*>);

TEST_F(Refs, StartNull) {
  const Ref<Node> none;
  EXPECT_FALSE(none);
  EXPECT_EQ(none, nullptr);
  EXPECT_EQ(none.get(), nullptr);
  EXPECT_EQ(refcount(none), 0U);
  EXPECT_EQ(counts(none).local + counts(none).shared, 0);
}

TEST_F(Refs, CopiesCountAndMovesDoNot) {
  const auto node = make<Node>();
  Ref<Node> copy = node;
  EXPECT_EQ(refcount(node), 2U);
  EXPECT_EQ(counts(node).local + counts(node).shared, 2);

  Ref<Object> moved = std::move(copy);
  EXPECT_EQ(refcount(node), 2U);
  moved = nullptr;
  EXPECT_EQ(refcount(node), 1U);
}

TEST_F(Refs, AnObjectDiesWhenItsLastRefGoes) {
  auto first = make<Node>();
  auto second = first;
  first.reset();
  EXPECT_EQ(Witness::destroyed(), 0U);
  second.reset();
  EXPECT_EQ(Witness::destroyed(), 1U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Refs, AnObjectDiesOnTheThreadThatDroppedIt) {
  std::thread::id died_on;
  auto actor = make<Actor>(nullptr, [&](Actor&) { died_on = std::this_thread::get_id(); });
  on_thread([&] {
    const auto last = actor;
    actor.reset();
    EXPECT_EQ(died_on, std::thread::id());
  });
  EXPECT_NE(died_on, std::thread::id());
  EXPECT_NE(died_on, std::this_thread::get_id());
}

TEST_F(Refs, SelfAssignmentChangesNothing) {
  auto node = make<Node>();
  Ref<Node>& same = node;
  node = same;
  node = std::move(same);
  EXPECT_EQ(refcount(node), 1U);
}

TEST_F(Refs, MayBeAssignedFromAFieldOfTheObjectTheyRelease) {
  auto head = make_chain(3);
  head = head->next;
  head = std::move(head->next);
  EXPECT_EQ(chain_length(head), 1U);
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(Refs, ChangeBeforeTheyRelease) {
  Ref<Actor> holder;
  bool was_null = false;
  holder = make<Actor>([&](Actor&) { was_null = !holder; });
  holder.reset();
  EXPECT_TRUE(was_null);
}

TEST_F(Refs, CompareHashAndSwapByIdentity) {
  auto a = make<Node>();
  auto b = make<Node>();
  const Ref<const Object> base = a;
  EXPECT_EQ(a, base);
  EXPECT_NE(a, b);
  EXPECT_NE(a < b, b < a);
  EXPECT_EQ((std::unordered_set<Ref<Node>>{a, b, a}).size(), 2U);
  swap(a, b);
  EXPECT_EQ(b, base);
}

struct Opaque;
Ref<Opaque> make_opaque();

TEST_F(Refs, WorkOnAnIncompleteType) {
  Ref<Opaque> first = make_opaque();
  Ref<Opaque> second = first;
  first.reset();
  EXPECT_EQ(refcount(second), 1U);
  second.reset();
  EXPECT_EQ(Witness::destroyed(), 1U);
}

struct Opaque : Leaf {};
Ref<Opaque> make_opaque() { return make<Opaque>(); }

TEST_F(Refs, RefOfAnAddressIsANewReference) {
  const auto node = make<Node>();
  const Ref<Node> again = ref(node.get());
  EXPECT_EQ(again, node);
  EXPECT_EQ(refcount(node), 2U);
  EXPECT_FALSE(ref(static_cast<Node*>(nullptr)));
}

TEST_F(Refs, CopiesOnManyThreadsLeaveTheCountExact) {
  auto node = make<Node>();
  const auto copy_and_drop = [&] {
    for (int i = 0; i < 2000; ++i) copies(node, 50);
  };
  {
    const Thread first(copy_and_drop);
    const Thread second(copy_and_drop);
    copy_and_drop();
  }
  EXPECT_EQ(refcount(node), 1U);
  node.reset();
  EXPECT_EQ(Witness::destroyed(), 1U);
}

TEST_F(Refs, TwoThreadsThatDropTheLastTwoCauseOneDeath) {
  Ref<Node> ours, theirs;
  run_race(5000, {.prepare = [&] { theirs = ours = make<Node>(); },
                  .ours = [&] { ours.reset(); },
                  .theirs = [&] { theirs.reset(); },
                  .check = [] { EXPECT_EQ(Witness::alive(), 0U); }});
}

}  // namespace
}  // namespace ftgc::test
