#include "support/support.h"

namespace ftgc::test {
namespace {

using Items = List<Item>;
static_assert(std::ranges::input_range<Items> && std::ranges::input_range<const Items>);

class Lists : public HeapTest {
 protected:
  Ref<Items> list = make<Items>(make_items(4));
};

TEST_F(Lists, AnEmptyOneGivesNullWhereItDoesNotThrow) {
  const auto empty = make<Items>();
  EXPECT_TRUE(empty->empty());
  EXPECT_FALSE(empty->get(0) || empty->front() || empty->back() || empty->pop_back());
  EXPECT_TRUE(empty->begin() == empty->end());
  empty->reverse();
  empty->erase(0, 0);
  empty->clear();
  EXPECT_EQ(empty->size(), 0U);
}

TEST_F(Lists, ElementsAreFoundByIndexAndByIdentity) {
  EXPECT_EQ(id_of(list->get(1)), 1);
  EXPECT_EQ(id_of(list->at(2)), 2);
  EXPECT_EQ(id_of(list->front()), 0);
  EXPECT_EQ(id_of(list->back()), 3);
  EXPECT_FALSE(list->get(4) || list->get(SIZE_MAX));
  EXPECT_EQ(list->index_of(list->get(2)), 2U);
  EXPECT_TRUE(list->contains(list->back()));
  EXPECT_FALSE(list->contains(item(2)));
}

TEST_F(Lists, AChangeReturnsTheElementThatItDisplaced) {
  EXPECT_EQ(id_of(list->set(1, item(7))), 1);
  EXPECT_EQ(id_of(list->erase(0)), 0);
  EXPECT_EQ(id_of(list->pop_back()), 3);
  EXPECT_EQ(ids_of(*list), "7 2");
  EXPECT_EQ(Witness::alive(), 2U);
}

TEST_F(Lists, RemoveTakesOnlyTheFirstOccurrence) {
  list->push_back(list->get(1));
  EXPECT_TRUE(list->remove(list->get(1)));
  EXPECT_FALSE(list->remove(item(0)));
  EXPECT_EQ(ids_of(*list), "0 2 3 1");
}

TEST_F(Lists, AppendAndAssignTakeAnyRangeEvenTheListItself) {
  list->assign(*list | std::views::drop(2));
  list->append({item(8), nullptr});
  list->append(*list);
  EXPECT_EQ(ids_of(*list), "2 3 8 - 2 3 8 -");
  list->assign({});
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Lists, ABadIndexThrowsAndChangesNothing) {
  for (const size_t index : {size_t{5}, SIZE_MAX - 1, SIZE_MAX}) {
    EXPECT_THROW((void)list->at(index), std::out_of_range);
    EXPECT_THROW(list->set(index, item(9)), std::out_of_range);
    EXPECT_THROW(list->insert(index, item(9)), std::out_of_range);
    EXPECT_THROW(list->erase(index), std::out_of_range);
  }
  EXPECT_THROW(list->erase(3, 2), std::out_of_range);
  EXPECT_THROW(list->erase(2, 5), std::out_of_range);
  EXPECT_TRUE(mentions(thrown_by<std::out_of_range>([&] { list->erase(4); }), "size 4"));
  EXPECT_EQ(ids_of(*list), "0 1 2 3");
  EXPECT_EQ(Witness::alive(), 4U);
}

TEST_F(Lists, ARangeWhoseBoundHasWrappedBelowZeroIsRefused) {
  EXPECT_THROW(list->erase(SIZE_MAX, 4), std::out_of_range);
  EXPECT_THROW(list->erase(1, SIZE_MAX), std::out_of_range);
  EXPECT_EQ(ids_of(*list), "0 1 2 3");
}

TEST_F(Lists, AnImpossibleSizeThrowsAndChangesNothing) {
  EXPECT_THROW(list->reserve(SIZE_MAX), std::length_error);
  EXPECT_THROW(list->resize(SIZE_MAX), std::length_error);
  EXPECT_EQ(ids_of(*list), "0 1 2 3");
}

TEST_F(Lists, NullIsAnElementLikeAnyOther) {
  list->set(1, nullptr);
  list->resize(5);
  EXPECT_EQ(ids_of(*list), "0 - 2 3 -");
  EXPECT_FALSE(list->at(4) || list->back());
  EXPECT_EQ(collect().collected, 0U);
  EXPECT_EQ(list->index_of(nullptr), 1U);
  EXPECT_TRUE(list->remove(nullptr));
  EXPECT_EQ(ids_of(list->snapshot()), "0 2 3 -");
}

TEST_F(Lists, UpdateStoresTheEditOrNothing) {
  const auto fail = [](std::vector<Ref<Item>>& items) {
    items.clear();
    throw std::runtime_error("no");
  };
  EXPECT_THROW(list->update(fail), std::runtime_error);
  list->update([](std::vector<Ref<Item>>& items) { items.front() = items.back(); });
  EXPECT_EQ(ids_of(*list), "3 1 2 3");
  EXPECT_EQ(Witness::alive(), 3U);
}

TEST_F(Lists, AnIteratorKeepsItsListAndItsElementAlive) {
  auto position = list->begin();
  list->erase(0);
  list.reset();
  EXPECT_EQ(id_of(*position++), 0);
  EXPECT_EQ(id_of(*position), 2);
  position = {};
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Lists, TheBufferGrowsAndShrinksWithTheElements) {
  const size_t small = size_of(list);
  list->resize(100'000);
  EXPECT_GE(size_of(list), 100'000 * sizeof(Ref<Item>));
  while (list->size() > 4) list->pop_back();
  EXPECT_LT(size_of(list), small + kib);

  list->reserve(1000);
  const size_t reserved = size_of(list);
  while (list->size() < 1000) list->push_back(nullptr);
  EXPECT_EQ(size_of(list), reserved);
  list->clear();
  EXPECT_EQ(stats().external_bytes, 0U);
}

TEST_F(Lists, ACycleThroughOneCountsOnlyObjects) {
  list->resize(1000);
  list->get(2)->other = list;
  EXPECT_EQ(collect().collected, 0U);
  list.reset();
  EXPECT_EQ(collect().collected, 5U);
  EXPECT_EQ(live_objects(), 0U);
  EXPECT_EQ(stats().external_bytes, 0U);
}

TEST_F(Lists, DeepNestingNeedsNoStack) {
  auto outer = make<List<>>();
  for (int i = 0; i < 100'000; ++i) outer = make<List<>>(std::array{outer, make<List<>>()});
  outer.reset();
  EXPECT_EQ(live_objects(), 5U);
}

TEST_F(Lists, AFinalizerFindsTheChangeOverAndTheLockFree) {
  using Change = void (*)(List<>&);
  const std::array<Change, 7> removals = {
      [](List<>& from) { from.erase(0); },
      [](List<>& from) { from.erase(0, 1); },
      [](List<>& from) { from.pop_back(); },
      [](List<>& from) { from.resize(0); },
      [](List<>& from) { from.clear(); },
      [](List<>& from) { from.assign({}); },
      [](List<>& from) { from.update([](auto& elements) { elements.clear(); }); }};
  for (const Change remove : removals) {
    const auto home = make<List<>>();
    home->push_back(make<Actor>([&](Actor&) {
      EXPECT_TRUE(home->empty());
      on_thread([&] { home->append(make_items(50)); });
      collect();
    }));
    remove(*home);
    EXPECT_EQ(home->size(), 50U);
  }
}

TEST_F(Lists, AgreeWithAVectorUnderRandomChanges) {
  Dice dice;
  std::vector<Ref<Item>> model = list->snapshot();
  const auto at = [&](size_t index) { return model.begin() + static_cast<ptrdiff_t>(index); };
  for (int step = 0; step < 10'000; ++step) {
    const Ref<Item> fresh = dice.below(8) != 0 ? item(step) : nullptr;
    const size_t first = dice.below(model.size() + 1);
    const size_t last = first + dice.below(model.size() - first + 1);
    const size_t choice = dice.below(32);
    if (choice == 0) {
      list->erase(first, last);
      model.erase(at(first), at(last));
    } else if (choice == 1) {
      list->resize(first + last);
      model.resize(first + last);
    } else if (choice == 2) {
      list->reverse();
      std::ranges::reverse(model);
    } else if (choice == 3) {
      list->reserve(8 * last);
    } else if (choice < 10 && first < last) {
      ASSERT_EQ(list->erase(first), model[first]);
      model.erase(at(first));
    } else if (choice < 16 && first < last) {
      ASSERT_EQ(list->set(first, fresh), std::exchange(model[first], fresh));
    } else if (choice < 24) {
      list->insert(first, fresh);
      model.insert(at(first), fresh);
    } else {
      list->push_back(fresh);
      model.push_back(fresh);
    }
    ASSERT_TRUE(list->size() == model.size() && std::ranges::equal(*list, model)) << step;
  }
  model.clear();
  list.reset();
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Lists, SmallBuffersThatAreRetiredBetweenCollectionsDoNotPileUp) {
  const auto roomy = make<List<>>();
  for (int round = 0; round < 200; ++round) {
    roomy->resize(8000);
    roomy->clear();
    collect();
  }
  EXPECT_LT(stats().retired_bytes, mib);
}

TEST_F(Lists, TheElementsOfADyingListFindItEmpty) {
  auto dying = make<List<Actor>>();
  size_t seen = SIZE_MAX;
  dying->push_back(
      make<Actor>(nullptr, [&seen, raw = dying.get()](Actor&) { seen = raw->size(); }));
  dying.reset();
  EXPECT_EQ(seen, 0U);
}

}  // namespace
}  // namespace ftgc::test
