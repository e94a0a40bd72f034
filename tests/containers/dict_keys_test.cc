#include "support/support.h"

namespace ftgc::test {
namespace {

using DictKeys = HeapTest;

// `key_for` gives equal keys for equal numbers.
template <class Table, class KeyFor>
void expect_agreement_with_a_map(size_t key_count, KeyFor key_for) {
  Dice dice;
  const auto table = make<Table>();
  std::map<int, Ref<Item>> model;
  for (int step = 0; step < 12'000; ++step) {
    const int number = static_cast<int>(dice.below(key_count));
    const bool filling = step / 2000 % 2 == 0;
    const Ref<Item> expected = model.contains(number) ? model[number] : nullptr;
    ASSERT_EQ(table->get(key_for(number)), expected);
    if (dice.below(16) < (filling ? 13U : 1U)) {
      ASSERT_EQ(table->set(key_for(number), model[number] = item(number)), expected);
    } else {
      ASSERT_EQ(table->erase(key_for(number)), model.erase(number) == 1);
    }
    ASSERT_EQ(table->size(), model.size());
    if (step % 500 != 0) continue;

    collect();
    std::map<int, Ref<Item>> unseen = model;
    for (const auto& [key, value] : *table) {
      ASSERT_TRUE(table->get(key) == value && unseen.erase(id_of(value)) == 1);
    }
    ASSERT_TRUE(unseen.empty());
  }
  EXPECT_EQ(Witness::alive(), model.size());
}

TEST_F(DictKeys, AgreeWithAMapOnIntegerKeys) {
  expect_agreement_with_a_map<Dict<int, Item>>(500,
                                               [](int number) { return (number - 250) * 65'536; });
}

TEST_F(DictKeys, AgreeWithAMapOnStringKeys) {
  expect_agreement_with_a_map<Dict<std::string, Item>>(
      500, [](int number) { return std::string(static_cast<size_t>(number), '\0'); });
}

// A key that owns memory, and whose copy fails on request.
struct Colliding {
  struct Hash {
    size_t operator()(const Colliding& /*key*/) const { return 0; }
  };

  explicit Colliding(int value) : number(std::make_shared<int>(value)) {}
  Colliding(const Colliding& other) : number(other.number) {
    if (copies_left-- == 0) throw std::runtime_error("no");
  }
  Colliding& operator=(const Colliding&) = default;
  bool operator==(const Colliding& other) const { return *number == *other.number; }

  static inline size_t copies_left = SIZE_MAX;
  std::shared_ptr<int> number;
};
using Crowded = Dict<Colliding, Item, Colliding::Hash>;

TEST_F(DictKeys, AgreeWithAMapWhenAllKeysHashAlike) {
  expect_agreement_with_a_map<Crowded>(100, [](int number) { return Colliding(number); });
}

TEST_F(DictKeys, AKeyWhoseCopyThrowsChangesNothing) {
  const auto crowded = make<Crowded>();
  for (int number = 0; number < 40; ++number) {
    for (size_t allowed = 0; !crowded->contains(Colliding(number)); ++allowed) {
      Colliding::copies_left = allowed;
      try {
        crowded->set(Colliding(number), item(number));
      } catch (const std::runtime_error&) {
        ASSERT_EQ(crowded->size(), static_cast<size_t>(number));
      }
      Colliding::copies_left = SIZE_MAX;
    }
  }
  for (int number = 0; number < 40; ++number) {
    EXPECT_EQ(id_of(crowded->get(Colliding(number))), number);
  }
  EXPECT_EQ(Witness::alive(), 40U);
}

using ByIdentity = Dict<Ref<Object>, Item>;
using ByEquality = Dict<Ref<Object>, Item, ByValue>;

TEST_F(DictKeys, AgreeWithAMapOnReferencesByIdentity) {
  std::vector<Ref<Object>> keys(300);
  for (Ref<Object>& key : keys) key = make<Int>(1000);
  expect_agreement_with_a_map<ByIdentity>(
      keys.size(), [&](int number) { return keys[static_cast<size_t>(number)]; });
}

TEST_F(DictKeys, AgreeWithAMapOnReferencesByValue) {
  expect_agreement_with_a_map<ByEquality>(300, [](int number) -> Ref<Object> {
    if (number % 2 == 0) return make<Int>(number);
    return make<Str>(std::to_string(number));
  });
}

TEST_F(DictKeys, ANullReferenceIsRefusedAsAKey) {
  const auto table = make<ByEquality>();
  EXPECT_THROW(table->set(nullptr, item(1)), std::invalid_argument);
  table->set(none(), nullptr);
  EXPECT_FALSE(table->contains(nullptr) || table->erase(nullptr));
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(DictKeys, TheFirstOfEqualKeysIsKeptAndDiesWithItsEntry) {
  const auto table = make<ByEquality>();
  table->set(make<Str>("key"), item(1));
  const Weak<Object> first = table->begin()->first;
  table->set(make<Str>("key"), item(2));
  EXPECT_FALSE(first.expired());
  table->erase(make<Str>("key"));
  EXPECT_TRUE(first.expired());
}

TEST_F(DictKeys, TheFinalizerOfAnErasedKeyMayReenter) {
  const auto table = make<ByIdentity>();
  table->set(make<Actor>([&](Actor&) { on_thread([&] { table->set(none(), item(1)); }); }),
             nullptr);
  table->clear();
  EXPECT_EQ(id_of(table->get(none())), 1);
}

TEST_F(DictKeys, ACycleThroughAKeyIsCollected) {
  auto table = make<ByIdentity>();
  table->set(table, item(0));
  EXPECT_EQ(collect().collected, 0U);
  table.reset();
  EXPECT_EQ(collect().collected, 2U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(DictKeys, WhatAStringKeyOwnsIsDeclared) {
  const auto texts = make<Dict<std::string>>();
  texts->set(std::string(mib, 'x'), nullptr);
  EXPECT_GT(size_of(texts), mib);
}

}  // namespace
}  // namespace ftgc::test
