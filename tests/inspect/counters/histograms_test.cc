#include <chrono>
#include <stdexcept>
#include <thread>

#include "inspect/counters/fixture.h"

namespace ftgc::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

class Deaths : public CountersTest {
 protected:
  static void expect(size_t prompt, size_t delayed, const Task& task) {
    const Counters change = during(task);
    EXPECT_EQ(change.death_delays.buckets[0], prompt);
    EXPECT_EQ(change.death_delays.count(), prompt + delayed);
    EXPECT_EQ(change.lifetimes.count(), prompt + delayed);
  }

  // Whether the histogram's one time can lie between the two.
  static bool within(const Histogram& histogram, Clock::duration least, Clock::duration most) {
    const auto limit = histogram.quantile(1);
    return histogram.count() == 1 && least <= limit && limit / 2 < most;
  }
};

TEST_F(Deaths, ByCountHaveNoDelay) {
  expect(1, 0, [] { make<Atom>(); });
  expect(2, 0, [] { make<Link>()->next = make<Atom>(); });
  expect(2, 0, [] { make<Finalized>()->next = make<Atom>(); });
}

TEST_F(Deaths, InALongChainAreEachRecordedOnce) {
  Ref<Link> head;
  for (int length = 0; length < 1000; ++length) {
    Ref<Link> link = make<Link>();
    link->next = std::move(head);
    head = std::move(link);
  }
  EXPECT_EQ(during([&] { head.reset(); }).lifetimes.count(), 1000U);
}

TEST_F(Deaths, AFailedConstructionIsNotOne) {
  struct Refuser : Object {
    Refuser() { throw std::runtime_error("no"); }
  };
  expect(0, 0, [] { EXPECT_THROW(make<Refuser>(), std::runtime_error); });
}

TEST_F(Deaths, ARevivedObjectDiesOnce) {
  struct Phoenix : Object {
    explicit Phoenix(Ref<Object>& place) : nest(place) {}
    void finalize() { nest = ref(this); }
    Ref<Object>& nest;
  };
  Ref<Object> nest;
  expect(0, 0, [&] { make<Phoenix>(nest); });
  expect(1, 0, [&] { nest.reset(); });
}

TEST_F(Deaths, AQueuedOneIsDelayedOnlyWhileItsOwnerRuns) {
  Ref<Atom> first = make<Atom>();
  Ref<Atom> second = first;
  expect(0, 0, [&] { while_running([&] { first.reset(), second.reset(); }); });
  expect(0, 1, safepoint);

  first = make<Atom>();
  const Weak<Atom> no_hand_off(first);
  expect(1, 0, [&] { on_thread([&] { first.reset(); }); });
}

TEST_F(Deaths, ADeferredObjectWaitsForACollection) {
  expect(0, 0, [] { defer_counts(make<Atom>()); });
  expect(0, 1, [] { collect(); });
}

// The bounds come from the clock itself, so a slow machine only widens them.
TEST_F(Deaths, ALifetimeRunsFromMakeAndADelayFromTheLastDrop) {
  const Clock::time_point made = Clock::now();
  Ref<Link> loop = make<Link>();
  loop->next = loop;
  std::this_thread::sleep_for(40ms);
  const Clock::time_point dropped = Clock::now();
  loop.reset();
  std::this_thread::sleep_for(2ms);
  const Counters change = during([] { collect(); });
  EXPECT_TRUE(within(change.lifetimes, 42ms, Clock::now() - made));
  EXPECT_TRUE(within(change.death_delays, 2ms, Clock::now() - dropped));
}

TEST(Histograms, AQuantileIsTheLimitOfItsBucket) {
  Histogram histogram;
  EXPECT_EQ(histogram.quantile(0.5), 0ns);
  histogram.buckets[3] = 9;
  histogram.buckets[10] = 1;
  EXPECT_EQ(histogram.quantile(0), 7ns);
  EXPECT_EQ(histogram.quantile(0.9), 7ns);
  EXPECT_EQ(histogram.quantile(0.91), 1023ns);
  EXPECT_EQ(histogram.quantile(2), 1023ns);
  EXPECT_EQ(Histogram::limit(63), std::chrono::nanoseconds::max());
}

}  // namespace
}  // namespace ftgc::test
