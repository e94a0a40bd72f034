#include <random>

#include "support/support.h"

namespace ftgc::test {
namespace {

// Every heap here is several times the size at which the collector goes parallel.
constexpr size_t objects = 200'000;

class ParallelCollector : public HeapTest, public testing::WithParamInterface<unsigned> {
 protected:
  ParallelCollector() { configure({.collector_threads = GetParam()}); }

  // Twice, because a collection starts from the roots that the one before it found.
  static void expect_all_live() {
    const size_t before = Witness::alive();
    for (int i = 0; i < 2; ++i) EXPECT_EQ(collect().collected, 0U);
    EXPECT_EQ(Witness::alive(), before);
  }

  static void expect_all_garbage() {
    const size_t before = Witness::alive();
    EXPECT_EQ(collect().collected, before);
    EXPECT_EQ(live_objects(), 0U);
  }
};
INSTANTIATE_TEST_SUITE_P(Threads, ParallelCollector, testing::Values(1U, 2U, 8U));

TEST_P(ParallelCollector, FollowsALongChain) {
  auto ring = make_ring(objects);
  expect_all_live();
  ring.reset();
  expect_all_garbage();
}

TEST_P(ParallelCollector, FollowsAChainThatJumpsBetweenPages) {
  auto nodes = make_many<Node>(objects);
  std::shuffle(nodes.begin(), nodes.end(), std::mt19937(GetParam()));
  for (size_t i = 0; i < objects; ++i) nodes[i]->next = nodes[(i + 1) % objects];
  nodes.resize(1);
  expect_all_live();
  nodes.clear();
  expect_all_garbage();
}

TEST_P(ParallelCollector, FollowsOneHugeArrayWhoseElementsAllPointBack) {
  auto bag = make<Bag>();
  for (const auto& node : make_many<Node>(objects)) {
    node->other = bag;
    bag->items.emplace_back(node);
  }
  expect_all_live();
  bag.reset();
  expect_all_garbage();
}

std::vector<bool> reachable_from_first(const std::vector<std::vector<size_t>>& edges) {
  std::vector<bool> reached(edges.size());
  for (std::vector<size_t> stack = {0}; !stack.empty();) {
    const size_t vertex = stack.back();
    stack.pop_back();
    if (reached[vertex]) continue;
    reached[vertex] = true;
    stack.insert(stack.end(), edges[vertex].begin(), edges[vertex].end());
  }
  return reached;
}

TEST_P(ParallelCollector, AgreesWithAnOracleOnAWideRandomGraph) {
  constexpr size_t vertices = objects / 2;
  std::mt19937_64 random(GetParam());
  auto bags = make_many<Bag>(vertices);
  std::vector<const Bag*> addresses;
  std::vector<std::vector<size_t>> edges(vertices);
  for (size_t from = 0; from < vertices; ++from) {
    addresses.push_back(bags[from].get());
    edges[from].resize(from % 1000 == 0 ? 300 : random() % 3);
    for (size_t& to : edges[from]) bags[from]->items.emplace_back(bags[to = random() % vertices]);
  }
  bags.resize(1);
  collect();

  const std::vector<bool> reached = reachable_from_first(edges);
  ASSERT_EQ(Witness::alive(),
            static_cast<size_t>(std::count(reached.begin(), reached.end(), true)));
  for (size_t i = 0; i < vertices; ++i) ASSERT_TRUE(!reached[i] || addresses[i]->witness.whole());
  expect_all_live();
  bags.clear();
  expect_all_garbage();
}

TEST_P(ParallelCollector, RunsUserCodeOnlyOnTheCallingThread) {
  const auto ballast = make_ring(objects);
  std::atomic<size_t> here = 0;
  const auto count = [&, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() == caller) ++here;
  };
  constexpr size_t actors = 20'000;
  for (size_t i = 0; i < actors; ++i) {
    const auto actor = make<Actor>([&](Actor&) { count(); }, [&](Actor&) { count(); });
    actor->partner = actor;
    on_death(actor, count);
  }
  EXPECT_EQ(collect().collected, actors);
  EXPECT_EQ(here, 3 * actors);
}

TEST_P(ParallelCollector, SparesALargeStructureThatWasRevived) {
  Ref<Actor> revived;
  {
    const auto actor = make<Actor>([&](Actor& self) { revived = ref(&self); });
    actor->others = {actor, make_ring(objects)};
    make_ring(objects)->other = actor;
  }
  const Collection result = collect();
  EXPECT_EQ(result.collected, objects);
  EXPECT_EQ(result.revived, objects + 1);
  expect_all_live();
  revived.reset();
  expect_all_garbage();
}

TEST_P(ParallelCollector, TracesOnNoMoreThreadsThanItWasGiven) {
  static std::atomic<unsigned> tracers = 0;
  struct Counting : Pair {
    void trace(Tracer& /*visit*/) { [[maybe_unused]] thread_local const unsigned me = ++tracers; }
  };
  const auto live = make_many<Counting>(2 * objects);
  collect();
  EXPECT_GE(tracers, 1U);
  EXPECT_LE(tracers, GetParam());
}

}  // namespace
}  // namespace ftgc::test
