#include "support/support.h"

namespace ftgc::test {
namespace {

using Map = WeakKeyMap<>;

class Ephemerons : public HeapTest {
 protected:
  static Ref<Bag> bag_of(std::vector<Ref<Object>> items) {
    auto bag = make<Bag>();
    bag->items = std::move(items);
    return bag;
  }

  // Gives the key a value that refers back to it this many times, and then drops the key.
  void expect_to_last_as_long_as(Ref<Object> key, size_t references) const {
    map->set(key, bag_of(copies(key, references)));
    EXPECT_EQ(collect().collected, 0U);
    EXPECT_EQ(cast<Bag>(map->get(key))->items.back(), key);
    key.reset();
    collect();
    EXPECT_TRUE(map->empty());
    EXPECT_EQ(live_objects(), 1U);
  }

  // Hands the map to a cycle that is garbage.
  void abandon_map(Actor::Script finalizer = nullptr, Actor::Script destructor = nullptr) {
    const auto owner = make<Actor>(std::move(finalizer), std::move(destructor));
    owner->others = {std::move(map), owner};
  }

  Ref<Map> map = make<Map>();
};

TEST_F(Ephemerons, AValueDoesNotKeepItsOwnKeyAlive) {
  for (const size_t references : {1U, 127U, 128U, 129U, 300U, 70'000U}) {
    expect_to_last_as_long_as(make<Node>(), references);
    expect_to_last_as_long_as(make<Leaf>(), references);
  }
}

TEST_F(Ephemerons, AKeyMayBeItsOwnValue) {
  for (const Ref<Object>& key : {Ref<Object>(make<Node>()), Ref<Object>(make<Leaf>())}) {
    map->set(key, key);
  }
  collect();
  EXPECT_TRUE(map->empty());
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Ephemerons, AValueThatManyKeysShareLivesUntilTheLastOfThemDies) {
  auto keys = make_many<Leaf>(300);
  auto value = bag_of({keys.begin(), keys.end()});
  for (const auto& key : keys) map->set(key, value);
  value.reset();
  keys.resize(1);
  EXPECT_EQ(collect().collected, 0U);
  EXPECT_EQ(map->size(), 300U);
  keys.clear();
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Ephemerons, AValueDiesByCountWithItsKey) {
  map->set(make<Leaf>(), make_chain(3));
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Ephemerons, ALiveKeyDoesNotKeepTheValueOfADeadMap) {
  auto key = make<Node>();
  map->set(key, bag_of({map, key}));
  map.reset();
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(refcount(key), 1U);
  key.reset();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Ephemerons, AnImmortalFrozenOrDeferredKeyKeepsItsValue) {
  const auto keys = make_many<Node>(3);
  freeze();
  const auto later = make_many<Leaf>(2);
  make_immortal(later[0]);
  defer_counts(later[1]);
  const auto young = make<Map>();
  for (const auto& table : {map, young}) {
    table->set(keys[0], make_ring(2));
    for (const auto& key : later) table->set(key, make_ring(2));
  }
  EXPECT_EQ(collect().collected, 0U);
}

TEST_F(Ephemerons, ARevivedMapKeepsTheValuesOfLiveKeysOnly) {
  const auto key = make<Leaf>();
  map->set(key, make_ring(3));
  map->set(make_ring(2), make_ring(5));
  abandon_map([&](Actor& owner) { map = cast<Map>(owner.others.front()); });
  collect();
  EXPECT_EQ(map->size(), 1U);
  EXPECT_EQ(chain_length(cast<Node>(map->get(key))), 3U);
  EXPECT_EQ(Witness::alive(), 4U);
}

TEST_F(Ephemerons, ARevivedValueKeepsItsKeyButNotItsEntry) {
  Ref<Actor> revived;
  {
    const auto value = make<Actor>([&](Actor& self) { revived = ref(&self); });
    map->set(value->others.emplace_back(item(7)), value);
  }
  collect();
  EXPECT_EQ(id_of(cast<Item>(revived->others.front())), 7);
  EXPECT_TRUE(map->empty());
  revived.reset();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Ephemerons, KeysMayDieOnAnotherThreadAtEachStepOfTheMapsCollection) {
  auto keys = make_many<Leaf>(3);
  for (const auto& key : keys) map->set(key, bag_of({map}));
  const auto drop_a_key = [&](Actor&) { on_thread([&] { keys.pop_back(); }); };
  abandon_map(drop_a_key, drop_a_key);
  collect();
  EXPECT_EQ(live_objects(), 1U);
}

TEST_F(Ephemerons, KeysMayDieOnAnotherThreadWhileTheMapIsCollected) {
  std::vector<Ref<Leaf>> keys;
  run_race(300, {.prepare =
                     [&] {
                       on_thread([&] { keys = make_many<Leaf>(100); });
                       map = make<Map>();
                       for (const auto& key : keys) map->set(key, bag_of({map}));
                       map.reset();
                     },
                 .ours = [] { collect(); },
                 .theirs =
                     [&] {
                       for (; !keys.empty(); keys.pop_back()) safepoint();
                     },
                 .check = [] { EXPECT_EQ(Witness::alive(), 0U); }});
}

enum class Insertion { forwards, backwards, shuffled };

constexpr size_t links = 100'000;

// Each key's value is the next key, and the links are dealt out among the maps. Returns the head.
Ref<Node> make_ephemeron_chain(const std::vector<Ref<Map>>& maps, Insertion insertion) {
  const auto keys = make_many<Node>(links + 1);
  std::vector<size_t> order(links);
  for (size_t i = 0; i < links; ++i) order[i] = i;
  if (insertion == Insertion::backwards) std::ranges::reverse(order);
  if (insertion == Insertion::shuffled) std::shuffle(order.begin(), order.end(), Dice());
  for (size_t i = 0; i < links; ++i) maps[i % maps.size()]->set(keys[order[i]], keys[order[i] + 1]);
  return keys.front();
}

void expect_chain_to_follow_its_head(size_t map_count, Insertion insertion) {
  const auto maps = make_many<Map>(map_count);
  auto head = make_ephemeron_chain(maps, insertion);
  head->next = head;
  EXPECT_EQ(collect().collected, 0U);
  head.reset();
  EXPECT_EQ(collect().collected, links + 1);
  for (const auto& map : maps) EXPECT_TRUE(map->empty());
}

TEST_F(Ephemerons, AChainIsResolvedInOneCollection) {
  expect_chain_to_follow_its_head(1, Insertion::forwards);
}

TEST_F(Ephemerons, AChainThatWasBuiltBackwardsIsResolvedInOneCollection) {
  expect_chain_to_follow_its_head(1, Insertion::backwards);
}

TEST_F(Ephemerons, AChainThatIsShuffledAcrossMapsIsResolvedInOneCollection) {
  expect_chain_to_follow_its_head(4, Insertion::shuffled);
}

TEST_F(Ephemerons, AChainDiesByCountOnABoundedStack) {
  make_ephemeron_chain({map}, Insertion::forwards);
  EXPECT_EQ(Witness::alive(), 0U);
}

// Bags, leaves and maps, linked at random, beside a plain description of the same graph.
class EphemeronGraph {
 public:
  EphemeronGraph(Dice& dice, size_t size) {
    for (size_t i = 0; i < size; ++i) {
      if (i < map_count) {
        roots_.emplace_back(make<Map>());
      } else {
        roots_.push_back(i % 4 == 0 ? Ref<Object>(make<Leaf>()) : make<Bag>());
      }
    }
    watches_.assign(roots_.begin(), roots_.end());
    for (size_t i = 0; i < 2 * size; ++i) link(dice.below(size), dice.below(size), dice);
  }

  void drop_most_roots(Dice& dice) {
    for (Ref<Object>& root : roots_) {
      if (dice.below(3) != 0) root.reset();
    }
  }

  void expect_agreement() const {
    const std::vector<bool> reached = reachable();
    for (size_t i = 0; i < reached.size(); ++i) ASSERT_EQ(watches_[i].expired(), !reached[i]) << i;
    for (size_t i = 0; i < map_count; ++i) {
      if (!reached[i]) continue;
      const auto lasts = [&](const Edge& edge) { return edge.holder == i && reached[edge.key]; };
      ASSERT_EQ(std::ssize(*cast<Map>(watches_[i].lock())), std::ranges::count_if(edges_, lasts));
    }
  }

 private:
  static constexpr size_t map_count = 6;

  // The target is reachable if both others are. A bag is its own key.
  struct Edge {
    size_t holder, key, target;
  };

  void link(size_t from, size_t to, Dice& dice) {
    if (const auto bag = cast<Bag>(roots_[from]); bag && dice.below(2) == 0) {
      bag->items.push_back(roots_[to]);
      edges_.push_back({from, from, to});
      return;
    }
    const size_t holder = dice.below(map_count);
    const auto map = cast<Map>(roots_[holder]);
    if (map->contains(roots_[from])) return;
    map->set(roots_[from], roots_[to]);
    edges_.push_back({holder, from, to});
  }

  [[nodiscard]] std::vector<bool> reachable() const {
    std::vector<bool> reached;
    reached.reserve(roots_.size());
    for (const Ref<Object>& root : roots_) reached.push_back(root != nullptr);
    for (bool grew = true; std::exchange(grew, false);) {
      for (const Edge& edge : edges_) {
        if (!reached[edge.holder] || !reached[edge.key] || reached[edge.target]) continue;
        reached[edge.target] = grew = true;
      }
    }
    return reached;
  }

  std::vector<Ref<Object>> roots_;
  std::vector<Weak<Object>> watches_;
  std::vector<Edge> edges_;
};

void expect_agreement_with_a_fixpoint(size_t graphs, size_t size) {
  Dice dice;
  for (size_t i = 0; i < graphs && !testing::Test::HasFailure(); ++i) {
    EphemeronGraph graph(dice, size);
    for (int round = 0; round < 4; ++round) {
      graph.drop_most_roots(dice);
      collect();
      graph.expect_agreement();
    }
  }
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Ephemerons, RandomGraphsAgreeWithAFixpoint) { expect_agreement_with_a_fixpoint(200, 40); }

TEST_F(Ephemerons, RandomGraphsAgreeWithAFixpointWhenTheCollectorIsParallel) {
  configure({.collector_threads = 3});
  const auto ballast = make_many<Pair>(150'000);
  expect_agreement_with_a_fixpoint(3, 5000);
}

TEST_F(Ephemerons, AnImmortalMapIsStillAnEphemeronTable) {
  make_immortal(map);
  expect_to_last_as_long_as(make<Node>(), 1);
}

TEST_F(Ephemerons, AFrozenMapIsStillAnEphemeronTable) {
  freeze();
  expect_to_last_as_long_as(make<Node>(), 1);
}

}  // namespace
}  // namespace ftgc::test
