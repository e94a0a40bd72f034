#include "support/support.h"

namespace ftgc::test {
namespace {

using Items = Dict<int, Item>;
static_assert(std::ranges::input_range<Items> && std::ranges::input_range<const Items>);

class Dicts : public HeapTest {
 protected:
  Ref<Items> dict = make<Items>();
};

TEST_F(Dicts, AnAbsentKeyGivesNullWhereItDoesNotThrow) {
  EXPECT_TRUE(dict->empty() && dict->begin() == dict->end());
  for (const int present : {1, 2}) {
    EXPECT_FALSE(dict->get(0) || dict->pop(0) || dict->contains(0) || dict->erase(0));
    EXPECT_THROW((void)dict->at(0), std::out_of_range);
    dict->set(present, item(present));
  }
}

TEST_F(Dicts, SetReplacesAndInsertDoesNot) {
  EXPECT_TRUE(dict->insert(1, item(10)));
  EXPECT_FALSE(dict->insert(1, item(11)));
  EXPECT_EQ(id_of(dict->set(1, item(12))), 10);
  EXPECT_EQ(id_of(dict->at(1)), 12);
  EXPECT_EQ(Witness::alive(), 1U);
}

TEST_F(Dicts, ANullValueIsAnEntryLikeAnyOther) {
  dict->set(1, nullptr);
  EXPECT_TRUE(dict->contains(1));
  EXPECT_FALSE(dict->at(1) || dict->insert(1, item(0)));
  EXPECT_EQ(dict->snapshot().size(), 1U);
  EXPECT_EQ(collect().collected, 0U);
  EXPECT_TRUE(dict->erase(1));
}

TEST_F(Dicts, GetOrCreateCreatesOnlyForAnAbsentOrNullValue) {
  dict->set(1, item(1));
  dict->set(2, nullptr);
  for (const int key : {1, 2, 3}) {
    const Ref<Item> value = dict->get_or_create(key, [] { return item(9); });
    EXPECT_EQ(id_of(value), key == 1 ? 1 : 9);
    EXPECT_EQ(dict->get(key), value);
  }
}

TEST_F(Dicts, ACreatorThatThrowsLeavesNoEntryAndNoLock) {
  const auto fail = []() -> Ref<Item> { throw std::runtime_error("no"); };
  EXPECT_THROW(dict->get_or_create(1, fail), std::runtime_error);
  on_thread([&] { EXPECT_TRUE(dict->insert(1, nullptr)); });
}

TEST_F(Dicts, ACreatorMayUseTheDictAndWhatItStoresWins) {
  const Ref<Item> value = dict->get_or_create(7, [&] {
    for (int key = 0; key < 100; ++key) dict->set(key, item(key));
    return item(1000);
  });
  EXPECT_EQ(id_of(value), 7);
  EXPECT_EQ(Witness::alive(), 100U);
}

TEST_F(Dicts, EntriesMayBeErasedDuringIteration) {
  for (int key = 0; key < 1000; ++key) dict->set(key, item(key));
  std::vector<int> seen;
  for (const auto& [key, value] : *dict) {
    dict->erase(key);
    seen.push_back(id_of(value));
  }
  EXPECT_TRUE(each_once(seen, 1000));
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Dicts, TheTableGrowsAndShrinksWithTheEntries) {
  constexpr int count = 20'000;
  dict->reserve(count);
  const size_t reserved = size_of(dict);
  for (int key = 0; key < count; ++key) dict->set(key, nullptr);
  EXPECT_EQ(size_of(dict), reserved);
  for (int key = 1; key < count; ++key) dict->erase(key);
  EXPECT_LT(size_of(dict), 4 * kib);

  for (int key = 1; key < count; ++key) {
    dict->set(key, nullptr);
    dict->erase(key);
  }
  EXPECT_LT(size_of(dict), 4 * kib);
  dict->clear();
  EXPECT_EQ(stats().external_bytes, 0U);
}

TEST_F(Dicts, AnImpossibleSizeThrowsAndChangesNothing) {
  dict->set(1, item(1));
  EXPECT_THROW(dict->reserve(SIZE_MAX), std::length_error);
  EXPECT_EQ(id_of(dict->get(1)), 1);
}

TEST_F(Dicts, ACycleThroughOneCountsOnlyObjects) {
  for (int key = 0; key < 100; ++key) dict->set(key, item(key));
  dict->get(50)->other = dict;
  EXPECT_EQ(collect().collected, 0U);
  dict.reset();
  EXPECT_EQ(collect().collected, 101U);
  EXPECT_EQ(live_objects(), 0U);
  EXPECT_EQ(stats().external_bytes, 0U);
}

TEST_F(Dicts, AFinalizerThatBlocksAndReentersFindsTheChangeOver) {
  using Change = void (*)(Items&);
  const std::array<Change, 4> removals = {
      [](Items& from) { from.set(0, nullptr); }, [](Items& from) { from.erase(0); },
      [](Items& from) { from.pop(0); }, [](Items& from) { from.clear(); }};
  for (const Change remove : removals) {
    dict = make<Items>();
    dict->set(0, item(0));
    dict->get(0)->other = make<Actor>([&](Actor&) {
      EXPECT_FALSE(dict->get(0));
      on_thread([&] {
        for (int key = 1; key < 100; ++key) dict->set(key, item(key));
        collect();
      });
      dict->set(0, item(100));
    });
    remove(*dict);
    EXPECT_EQ(dict->size(), 100U);
    EXPECT_EQ(id_of(dict->get(0)), 100);
  }
}

TEST_F(Dicts, EvictingTheFirstEntryDoesNotSelectKeysByHash) {
  // If it did, the cache would soon hold the greatest hashes for good, and no recent key.
  const auto cache = make<Dict<int>>();
  constexpr int keys = 50'000;
  constexpr int capacity = 500;
  for (int key = 0; key < keys; ++key) {
    cache->set(key, nullptr);
    if (cache->size() > capacity) cache->erase(cache->begin()->first);
  }
  const auto recent = [](const auto& entry) { return entry.first >= keys - 5 * capacity; };
  EXPECT_GT(std::ranges::count_if(*cache, recent), capacity / 2);
}

TEST_F(Dicts, ErasingInTheOrderOfIterationShrinksOnlyWhenThatCrowdsNothing) {
  const auto large = make<Dict<int>>();
  constexpr int keys = 100'000;
  for (int key = 0; key < keys; ++key) large->set(key, nullptr);
  const size_t full_size = size_of(large);
  for (const auto& [key, value] : *large) {
    large->erase(key);
    if (large->size() == keys / 100) {
      EXPECT_GT(size_of(large), full_size / 8);
    }
  }
  EXPECT_TRUE(large->empty());
  EXPECT_LT(size_of(large), full_size / 100);
}

}  // namespace
}  // namespace ftgc::test
