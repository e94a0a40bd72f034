#include "support/support.h"

namespace ftgc::test {
namespace {

using Immortal = HeapTest;

// Takes what may be the last reference.
void expect_never_to_die(Ref<Node> node) {
  EXPECT_TRUE(is_immortal(node));
  EXPECT_EQ(refcount(node), immortal_refcount);
  EXPECT_EQ(counts(node).state, CountState::immortal);
  const Weak<Node> weak = node;
  node.reset();
  collect();
  EXPECT_TRUE(weak.lock());
  on_thread([&] { EXPECT_TRUE(weak.lock()); });
  EXPECT_EQ(Witness::destroyed(), 0U);
}

TEST_F(Immortal, NothingIsUnlessAsked) {
  EXPECT_FALSE(is_immortal(make<Node>()));
  make_immortal(Ref<Node>());
  EXPECT_FALSE(is_immortal(Ref<Node>()));
}

TEST_F(Immortal, TheOwnerMayAskTwice) {
  auto node = make<Node>();
  make_immortal(node);
  make_immortal(node);
  expect_never_to_die(std::move(node));
}

TEST_F(Immortal, AnotherThreadMayAskWhileTheOwnerIsDetached) {
  auto node = make<Node>();
  on_thread([&] { make_immortal(node); });
  expect_never_to_die(std::move(node));
}

TEST_F(Immortal, AnUnattachedThreadMayAsk) {
  auto node = make<Node>();
  on_unattached_thread([&] { make_immortal(node); });
  expect_never_to_die(std::move(node));
}

TEST_F(Immortal, AnotherThreadMayAskWhileTheOwnerCounts) {
  Ref<Node> node;
  run_race(1000, {.prepare = [&] { node = make<Node>(); },
                  .ours = [&] { copies(node, 100); },
                  .theirs = [&] { make_immortal(node); },
                  .check = [&] { EXPECT_TRUE(is_immortal(node)); }});
  expect_never_to_die(std::move(node));
}

TEST_F(Immortal, AnObjectWhoseCountHasSpilledMayBecomeSo) {
  auto node = make<Node>();
  auto held = copies(node, 300'000);
  make_immortal(node);
  on_thread([&] { held.clear(); });
  expect_never_to_die(std::move(node));
}

TEST_F(Immortal, AMemberOfACycleKeepsTheRestAlive) {
  auto ring = make_ring(5);
  make_immortal(ring);
  EXPECT_FALSE(is_immortal(ring->next));
  expect_never_to_die(std::move(ring));
}

TEST_F(Immortal, ACycleThatPointsAtOneStillDies) {
  const auto node = make<Node>();
  make_immortal(node);
  make_ring(2)->other = node;
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(Immortal, AFinalizerMayMakeItsObjectSo) {
  make<Actor>([](Actor& self) { make_immortal(ref(&self)); });
  collect();
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(Immortal, CopiesWriteNothingToTheObject) {
  const auto node = make<Node>();
  make_immortal(node);
  expect_no_shared_writes([&] { return Ref<Object>(node); });
}

}  // namespace
}  // namespace ftgc::test
