#include "support/support.h"

namespace ftgc::test {
namespace {

// An old map, and young entries.
class PartialEphemerons : public HeapTest {
 protected:
  void SetUp() override {
    HeapTest::SetUp();
    map = make<WeakKeyMap<Node, Node>>();
    collect();
  }

  // The value refers back to its key.
  Ref<Node> add_entry() const {
    auto key = make<Node>();
    const auto value = make<Node>();
    value->next = key;
    map->set(key, value);
    return key;
  }

  Ref<WeakKeyMap<Node, Node>> map;
};

TEST_F(PartialEphemerons, AnEntryDiesWithItsKeyThoughTheMapIsNotExamined) {
  const auto kept = add_entry();
  add_entry();
  EXPECT_EQ(collect(0).collected, 2U);
  EXPECT_EQ(map->size(), 1U);
  EXPECT_EQ(map->get(kept)->next, kept);
}

TEST_F(PartialEphemerons, AChainFromALiveKeySurvives) {
  const auto first = add_entry();
  Ref<Node> key = first;
  for (int i = 0; i < 50; ++i) {
    const auto next = add_entry();
    map->get(key)->other = next;
    key = next;
  }
  key.reset();
  EXPECT_EQ(collect(0).collected, 0U);
  EXPECT_EQ(map->size(), 51U);
}

TEST_F(PartialEphemerons, APopularValueOfAnOldKeySurvivesBesideAYoungMap) {
  const auto keys = make_many<Node>(128);
  collect();
  const auto young_map = make<WeakKeyMap<Node, Node>>();
  const Weak<Node> popular = [&] {
    const auto node = make<Node>();
    for (const auto& key : keys) map->set(key, node);
    return Weak<Node>(node);
  }();
  EXPECT_EQ(collect(0).collected, 0U);
  EXPECT_FALSE(popular.expired());
}

TEST_F(PartialEphemerons, APopularValueDiesWithAllItsKeys) {
  {
    const auto bags = make<WeakKeyMap<Node, Bag>>();
    make_immortal(bags);
    collect();
    const auto young = make<Bag>();
    for (const auto& key : make_many<Node>(200)) {
      bags->set(key, young);
      young->items.emplace_back(key);
    }
  }
  EXPECT_EQ(collect(0).collected, 201U);
}

}  // namespace
}  // namespace ftgc::test
