#include "support/support.h"

namespace ftgc::test {
namespace {

using WhyAliveTest = HeapTest;
using WhyAliveBiased = BiasedTest;

void expect_answer(const WhyAlive& answer, Reason reason, const std::vector<const Object*>& path) {
  EXPECT_EQ(answer.reason, reason) << answer.to_string();
  ASSERT_EQ(answer.path.size(), path.size()) << answer.to_string();
  for (size_t step = 0; step < path.size(); ++step) {
    EXPECT_EQ(answer.path[step].address, reinterpret_cast<uintptr_t>(path[step])) << step;
  }
}

TEST_F(WhyAliveTest, TheArgumentIsNotTheAnswer) {
  const auto leaf = make<Leaf>();
  expect_answer(why_alive(leaf), Reason::none, {leaf.get()});
  const Ref<Object> second = leaf;
  expect_answer(why_alive(leaf), Reason::outside, {leaf.get()});
  EXPECT_EQ(why_alive(Ref<Leaf>()).to_string(), "null\n");
}

TEST_F(WhyAliveTest, GivesTheShortestPath) {
  const auto head = make_chain(6);
  const Ref<Node> last = head->next->next->next->next->next;
  head->next->other = last;
  const WhyAlive answer = why_alive(last);
  expect_answer(answer, Reason::outside, {head.get(), head->next.get(), last.get()});
  EXPECT_TRUE(
      mentions(answer.to_string(), "is held from outside the heap\n  -> ftgc::test::Node at 0x"));
}

TEST_F(WhyAliveTest, AnArgumentThatIsAFieldCountsAsAnEdge) {
  const auto head = make_chain(2);
  expect_answer(why_alive(head->next), Reason::outside, {head.get(), head->next.get()});
  const Ref<Node> copy = head->next;
  expect_answer(why_alive(head->next), Reason::outside, {copy.get()});
}

TEST_F(WhyAliveTest, NamesAnImmortalHolder) {
  const auto head = make_chain(2);
  make_immortal(head);
  expect_answer(why_alive(head), Reason::immortal, {head.get()});
  expect_answer(why_alive(head->next), Reason::immortal, {head.get(), head->next.get()});
}

TEST_F(WhyAliveTest, NamesACycleAndThenItsFreezing) {
  const auto leaf = make<Leaf>();
  const Node* const loop = [&] {
    const auto ring = make_ring(1);
    ring->other = leaf;
    return ring.get();
  }();
  expect_answer(why_alive(leaf), Reason::cycle, {loop, leaf.get()});
  freeze();
  expect_answer(why_alive(leaf), Reason::frozen, {loop, leaf.get()});
}

TEST_F(WhyAliveTest, FreezingIsNoReasonForWhatDiesByCount) {
  const auto leaf = make<Leaf>();
  freeze();
  expect_answer(why_alive(leaf), Reason::none, {leaf.get()});
}

TEST_F(WhyAliveTest, NamesDeferredCountsOnlyIfNothingElseHoldsIt) {
  const auto leaf = make<Leaf>();
  defer_counts(leaf);
  expect_answer(why_alive(leaf), Reason::deferred, {leaf.get()});
  const auto holder = make<Node>();
  holder->other = leaf;
  expect_answer(why_alive(leaf), Reason::outside, {holder.get(), leaf.get()});
}

TEST_F(WhyAliveTest, AValueLivesOnlyThroughBothMapAndKey) {
  const auto map = make<WeakKeyMap<Node, Node>>();
  const auto holder = make_chain(2);
  const auto value = make<Node>();
  value->next = holder->next;
  map->set(holder->next, value);

  const WhyAlive answer = why_alive(value);
  expect_answer(answer, Reason::outside, {holder.get(), holder->next.get(), value.get()});
  EXPECT_TRUE(mentions(answer.to_string(), "as a value in a WeakKeyMap"));
  holder->next.reset();
  EXPECT_EQ(why_alive(value).reason, Reason::cycle);
}

TEST_F(WhyAliveBiased, NamesAQueueWhetherOrNotItsOwnerHasDetachedSince) {
  const NoCollect postpones_deaths;
  auto head = make_chain(2);
  const Weak<Node> weak = head;
  const Node* const queued = head.get();
  const Ref<Node> tail = head->next;
  while_running([&] { head.reset(); });
  expect_answer(why_alive(tail), Reason::queued, {queued, tail.get()});
  {
    const Detached detached;
  }
  expect_answer(why_alive(tail), Reason::queued, {queued, tail.get()});
}

}  // namespace
}  // namespace ftgc::test
