#include "support/support.h"

namespace ftgc::test {
namespace {

class SharedContainers : public HeapTest {
 protected:
  Ref<List<Item>> list = make<List<Item>>();
  Ref<Dict<int, Item>> dict = make<Dict<int, Item>>();

  void TearDown() override {
    list.reset();
    dict.reset();
    collect();
    EXPECT_EQ(Witness::alive(), 0U);
  }
};

TEST_F(SharedContainers, AListReaderGetsARealElementOrNone) {
  const auto read = [&] {
    for (size_t index = 0; index < 40; ++index) {
      const Ref<Item> element = list->get(index);
      ASSERT_TRUE(!element || id_of(element) == 1);
    }
    for (const Ref<Item>& element : *list) ASSERT_EQ(id_of(element), 1);
  };
  read_while_writing(1000, read, [&](int round) {
    for (int i = 0; i < 40; ++i) {
      list->insert(0, item(1));
      item(2);  // takes any cell that was freed too soon
    }
    list->set(5, item(1));
    list->reverse();
    list->erase(3, 38);
    list->pop_back();
    if (round % 100 == 0) collect();
    list->clear();
  });
}

TEST_F(SharedContainers, AnElementThatStaysInPlaceIsNeverMissedWhileTheListIsResized) {
  list->push_back(item(0));
  read_while_writing(
      20'000, [&] { ASSERT_EQ(id_of(list->front()), 0); },
      [&](int round) { list->resize(round % 2 == 0 ? 100 : 1); });
}

TEST_F(SharedContainers, NoChangeIsLostAmongWriters) {
  constexpr int each = 5000;
  in_parallel(3, [&](size_t thread) {
    for (int i = 0; i < each; ++i) {
      const int id = static_cast<int>(thread) * each + i;
      list->push_back(item(id));
      const Ref<Item> taken = list->pop_back();
      EXPECT_TRUE(dict->insert(id_of(taken), taken));
    }
  });
  EXPECT_TRUE(list->empty());
  EXPECT_EQ(dict->size(), 3U * each);
}

TEST_F(SharedContainers, ALockMakesSeveralChangesOne) {
  list->push_back(item(0));
  in_parallel(3, [&](size_t) {
    for (int i = 0; i < 2000; ++i) {
      EXPECT_EQ(list->snapshot().size(), 1U);
      EXPECT_TRUE(dict->snapshot().empty());
      const Lock lock(list, dict);
      dict->set(0, list->pop_back());
      list->push_back(item(id_of(dict->pop(0)) + 1));
    }
  });
  EXPECT_EQ(ids_of(*list), "6000");
}

TEST_F(SharedContainers, ReadersDoNotWaitForTheLock) {
  list->push_back(item(1));
  dict->set(0, item(2));
  const Lock lock(list, dict);
  on_thread([&] {
    EXPECT_EQ(list->get(0), *list->begin());
    EXPECT_EQ(dict->at(0), dict->begin()->second);
  });
}

TEST_F(SharedContainers, EachLastingEntryIsFoundAndListedOnceWhileTheDictIsResized) {
  constexpr int lasting = 100;
  for (int key = 0; key < lasting; ++key) dict->set(key, item(key));
  const auto read = [&] {
    std::vector<int> seen;
    for (const auto& [key, value] : *dict) {
      ASSERT_EQ(id_of(value), key);
      ASSERT_EQ(id_of(dict->get(key % lasting)), key % lasting);
      seen.push_back(key);
    }
    ASSERT_TRUE(each_once(seen, lasting));
  };
  read_while_writing(30, read, [&](int round) {
    for (int key = 0; key < 2000; ++key) dict->set(key, item(key));
    if (round % 10 == 0) collect();
    for (int key = lasting; key < 2000; ++key) dict->erase(key);
  });
}

TEST_F(SharedContainers, AValueBelongsToItsKeyWhileKeysComeAndGo) {
  const auto named = make<Dict<std::string, Item>>();
  const auto valued = make<Dict<Ref<Object>, Item, ByValue>>();
  const auto name = [](int number) { return std::string(40, static_cast<char>('a' + number)); };
  const auto read = [&] {
    for (int number = 0; number < 8; ++number) {
      for (const Ref<Item>& value : {named->get(name(number)), valued->get(make<Int>(number))}) {
        ASSERT_TRUE(!value || id_of(value) == number);
      }
    }
  };
  read_while_writing(20'000, read, [&](int round) {
    named->set(name(round % 8), item(round % 8));
    valued->set(make<Int>(round % 8), item(round % 8));
    named->erase(name((round + 3) % 8));
    valued->erase(make<Int>((round + 3) % 8));
  });
}

TEST_F(SharedContainers, RacingCallersOfGetOrCreateShareOneCreation) {
  Ref<Item> ours, theirs;
  std::atomic<int> creations = 0;
  const auto obtain = [&] { return dict->get_or_create(0, [&] { return item(++creations); }); };
  run_race(2000, {.prepare = [&] { dict->clear(); },
                  .ours = [&] { ours = obtain(); },
                  .theirs = [&] { theirs = obtain(); },
                  .check = [&] { EXPECT_EQ(ours, theirs); }});
  EXPECT_EQ(creations, 2000);
}

TEST_F(SharedContainers, RetiredBuffersAreBoundedInBytesThoughAReaderSleeps) {
  constexpr size_t slots = mib / sizeof(Ref<Item>);
  Event asleep, finished;
  const Thread sleeper([&] {
    EXPECT_FALSE(list->get(0));
    asleep.set();
    has_gil ? finished.wait() : finished.block();
  });
  asleep.wait();
  Ref<List<Item>> passed;
  run_race(200, {.prepare = [&] { (passed = make<List<Item>>())->reserve(slots); },
                 .ours = [] {},
                 .theirs = [&] { std::exchange(passed, nullptr)->reserve(2 * slots); },
                 .check = [] { EXPECT_LT(stats().retired_bytes, 32 * mib); }});
  finished.set();
}

TEST_F(SharedContainers, RetiredBuffersAreBoundedInBytesWhileReadersAreBusy) {
  read_while_writing(
      200, [&] { ASSERT_FALSE(list->get(0)); },
      [&](int) {
        list->reserve(mib / sizeof(Ref<Item>));
        list->clear();
        EXPECT_LT(stats().retired_bytes, 32 * mib);
      });
}

TEST_F(SharedContainers, ThreadsThatEndLeaveNoRetiredBuffers) {
  for (int i = 0; i < 20; ++i) {
    on_thread([&] {
      list->reserve(1000);
      list->clear();
    });
  }
  EXPECT_EQ(stats().retired_bytes, 0U);
}

using Borrows = SharedContainers;

TEST_F(Borrows, APeekWritesNothingToTheElement) {
  const Ref<Item> element = item(1);
  list->push_back(element);
  dict->set(0, element);
  const uint64_t before = detail::header_of(element)->whole();
  on_unattached_thread([&] {
    const Borrow borrow;
    EXPECT_EQ(list->peek(borrow, 0), element.get());
    EXPECT_EQ(dict->peek(borrow, 0), element.get());
    EXPECT_FALSE(list->peek(borrow, 1) || dict->peek(borrow, 1));
    EXPECT_EQ(detail::header_of(element)->whole(), before);
  });
}

TEST_F(Borrows, WhatIsRemovedLivesUntilTheOutermostScopeEnds) {
  list->assign(make_items(5));
  for (int key = 0; key < 3; ++key) dict->set(key, item(key));
  {
    const Borrow outer;
    {
      const Borrow inner;
      EXPECT_EQ(id_of(list->peek(inner, 0)), id_of(dict->peek(inner, 0)));
      on_thread([&] {
        list->set(0, nullptr);
        list->erase(1);
        list->erase(1, 2);
        list->pop_back();
        list->clear();
        dict->set(0, nullptr);
        dict->erase(1);
        dict->clear();
      });
    }
    collect();
    EXPECT_EQ(Witness::alive(), 8U);
  }
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(Borrows, APeekedElementStaysWholeWhileAnotherThreadReplacesIt) {
  const auto replace = [&](int round) {
    list->assign({item(round)});
    dict->set(0, item(round));
    if (round % 2000 == 0) collect();
  };
  replace(0);
  const auto read = [&] {
    const Borrow borrow;
    for (const Item* peeked : {list->peek(borrow, 0), dict->peek(borrow, 0)}) {
      const int id = id_of(peeked);
      safepoint();
      ASSERT_TRUE(id != no_item && id_of(peeked) == id);
    }
  };
  read_while_writing(20'000, read, replace);
}

TEST_F(Borrows, AnElementThatAnotherThreadDeferredCanBeLent) {
  const auto leaves = make<List<Leaf>>();
  leaves->push_back(make<Leaf>());
  defer_counts(leaves->front());
  Thread([&] {
    const Borrow borrow;
    const Leaf* leaf = leaves->peek(borrow, 0);
    leaves->pop_back();
    collect();
    EXPECT_TRUE(leaf->witness.whole());
  }).join();
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

}  // namespace
}  // namespace ftgc::test
