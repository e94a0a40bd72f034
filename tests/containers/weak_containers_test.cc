#include "support/support.h"

namespace ftgc::test {
namespace {

using Cache = WeakValueMap<int>;
static_assert(std::ranges::input_range<Cache> && std::ranges::input_range<WeakKeyMap<>> &&
              std::ranges::input_range<WeakSet<>>);

// One of each kind, which all watch the same objects.
struct Watchers {
  void watch(int key, const Ref<Object>& target) const {
    values->set(key, target);
    keys->set(target, make<Pair>());
    members->insert(target);
  }

  void expect_size(size_t size) const {
    const auto counts = [](const auto& table) {
      return std::pair(table->size(), static_cast<size_t>(std::ranges::distance(*table)));
    };
    EXPECT_EQ(counts(values), std::pair(size, size));
    EXPECT_EQ(counts(keys), std::pair(size, size));
    EXPECT_EQ(counts(members), std::pair(size, size));
  }

  Ref<Cache> values = make<Cache>();
  Ref<WeakKeyMap<>> keys = make<WeakKeyMap<>>();
  Ref<WeakSet<>> members = make<WeakSet<>>();
};

class WeakContainers : public HeapTest, protected Watchers {};

TEST_F(WeakContainers, HoldNoReferenceToTheirTargets) {
  const Ref<Object> target = make<Leaf>();
  watch(1, target);
  EXPECT_EQ(refcount(target), 1U);
  EXPECT_TRUE(values->contains(1) && keys->contains(target) && members->contains(target));
  EXPECT_TRUE(values->get(1) == target && *members->begin() == target);
  EXPECT_EQ(keys->begin()->second, keys->get(target));
  EXPECT_FALSE(values->get(2) || keys->get(keys) || members->contains(keys));
}

TEST_F(WeakContainers, InsertAndEraseSayWhetherTheyChangedAnything) {
  const Ref<Object> target = make<Leaf>();
  watch(1, target);
  watch(1, target);
  expect_size(1);
  EXPECT_TRUE(values->erase(1) && keys->erase(target) && members->erase(target));
  EXPECT_FALSE(values->erase(1) || keys->erase(target) || members->erase(target));
  expect_size(0);
  EXPECT_TRUE(members->insert(target));
  EXPECT_FALSE(members->insert(target));
  EXPECT_EQ(live_objects(), 4U);
}

TEST_F(WeakContainers, ANullTargetIsRefusedAndANullValueIsNot) {
  EXPECT_THROW(values->set(1, nullptr), std::invalid_argument);
  EXPECT_THROW(keys->set(nullptr, item(0)), std::invalid_argument);
  EXPECT_THROW(members->insert(nullptr), std::invalid_argument);
  EXPECT_FALSE(keys->contains(nullptr) || members->contains(nullptr) || members->erase(nullptr));
  expect_size(0);
  keys->set(values, nullptr);
  EXPECT_TRUE(keys->contains(values));
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(WeakContainers, MayBeClearedOrDieBeforeTheirTargets) {
  auto targets = make_items(100);
  for (const auto& target : targets) watch(target->id, target);
  values->clear();
  keys->clear();
  members->clear();
  targets.resize(50);
  expect_size(0);

  for (const auto& target : targets) watch(target->id, target);
  values.reset();
  keys.reset();
  members.reset();
  EXPECT_EQ(live_objects(), 50U);
  targets.clear();
  EXPECT_EQ(live_objects() + stats().external_bytes, 0U);
}

TEST_F(WeakContainers, ShrinkAsTheirTargetsDie) {
  auto targets = make_items(10'000);
  for (const auto& target : targets) watch(target->id, target);
  EXPECT_GT(stats().external_bytes, mib);
  targets.resize(1);
  expect_size(1);
  EXPECT_LT(stats().external_bytes, 16 * kib);
}

TEST_F(WeakContainers, AReplacedValueDoesNotTakeTheNewEntryWithIt) {
  auto first = item(1);
  const Ref<Object> second = item(2);
  values->set(0, first);
  values->set(0, second);
  first.reset();
  EXPECT_EQ(values->get(0), second);
  EXPECT_EQ(values->size(), 1U);
}

TEST_F(WeakContainers, AKeyThatIsAReferenceIsHeldUntilItsValueDies) {
  auto map = make<WeakValueMap<Ref<Item>, Leaf>>();
  auto value = make<Leaf>();
  map->set(item(0), value);
  EXPECT_EQ(collect().collected, 0U);
  value.reset();
  EXPECT_EQ(Witness::alive(), 0U);

  value = make<Leaf>();
  map->set(item(1), value);
  map->begin()->first->other = map;
  map.reset();
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(WeakContainers, EachLastingEntryIsListedOnceWhileOtherTargetsDie) {
  constexpr int lasting = 200;
  const auto kept = make_items(lasting);
  for (const auto& target : kept) watch(target->id, target);
  const auto read = [&] {
    std::array<std::vector<int>, 3> seen;
    for (const auto& entry : *values) seen[0].push_back(id_of(cast<Item>(entry.second)));
    for (const auto& entry : *keys) seen[1].push_back(id_of(cast<Item>(entry.first)));
    for (const auto& member : *members) seen[2].push_back(id_of(cast<Item>(member)));
    for (const auto& ids : seen) ASSERT_TRUE(each_once(ids, lasting));
  };
  read_while_writing(30, read, [&](int round) {
    std::vector<Ref<Item>> passing;
    for (int id = lasting; id < 3 * lasting; ++id) {
      watch(id, passing.emplace_back(item(id)));
      if (id % 2 == 0) passing.back()->other = passing.back();
    }
    passing.clear();
    if (round % 2 == 0) collect();
  });
  collect();
  expect_size(lasting);
}

TEST_F(WeakContainers, AValueStoredAsTheOldOneDiesStays) {
  Ref<Object> old_value, new_value;
  run_race(3000, {.prepare = [&] { values->set(0, old_value = make<Leaf>()); },
                  .ours = [&] { old_value.reset(); },
                  .theirs = [&] { values->set(0, new_value = make<Leaf>()); },
                  .check =
                      [&] {
                        EXPECT_EQ(values->get(0), new_value);
                        EXPECT_EQ(values->size(), 1U);
                      }});
}

TEST_F(WeakContainers, RacingCallersOfGetOrCreateHoldTheSameObject) {
  Ref<Object> dying;
  std::array<Ref<Object>, 2> ours, theirs;
  const auto obtain = [&] {
    const Ref<Object> key = values->get_or_create(0, make<Leaf>);
    return std::array{key, keys->get_or_create(key, make<Leaf>)};
  };
  run_race(3000, {.prepare =
                      [&] {
                        ours = theirs = {};
                        values->set(0, dying = make<Leaf>());
                      },
                  .ours =
                      [&] {
                        dying.reset();
                        ours = obtain();
                      },
                  .theirs = [&] { theirs = obtain(); },
                  .check = [&] { EXPECT_TRUE(ours[1] && ours == theirs); }});
}

class WeakEntries : public MortalityTest, protected Watchers {};
FOR_EACH_DEATH(WeakEntries);

TEST_P(WeakEntries, AreGoneBeforeAnyUserCodeRuns) {
  int looks = 0;
  const auto look = [&] {
    expect_size(1);
    ++looks;
  };
  const auto survivor = make<Leaf>();
  auto victim = make<Actor>([&](Actor&) { look(); }, [&](Actor&) { look(); });
  watch(0, survivor);
  watch(1, victim);
  on_death(victim, look);
  keys->set(victim, make<Actor>([&](Actor&) { look(); }));
  kill(victim);
  look();
  EXPECT_EQ(looks, 5);
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_P(WeakEntries, AnActionMayStoreANewValueUnderTheSameKey) {
  const Ref<Object> successor = make<Leaf>();
  auto victim = make<Actor>();
  values->set(0, victim);
  on_death(victim, [&] { values->set(0, successor); });
  kill(victim);
  EXPECT_EQ(values->get(0), successor);
  EXPECT_EQ(values->size(), 1U);
}

TEST_P(WeakEntries, ThatAFinalizerAddsForItsOwnObjectVanishToo) {
  auto victim = make<Actor>([&](Actor& self) { watch(0, ref(&self)); });
  kill(victim);
  expect_size(0);
  EXPECT_EQ(live_objects(), 3U);
}

TEST_P(WeakEntries, DoNotReturnWithARevivedTargetWhichMayBeAddedAgain) {
  Ref<Actor> revived;
  auto victim = make<Actor>([&](Actor& self) { revived = ref(&self); });
  watch(0, victim);
  kill(victim);
  expect_size(0);
  EXPECT_FALSE(keys->contains(revived));
  EXPECT_EQ(live_objects(), 4U);

  watch(0, revived);
  expect_size(1);
  kill(revived);
  expect_size(0);
}

}  // namespace
}  // namespace ftgc::test
