#include "support/items.h"

namespace ftgc::test {

Ref<Item> item(int id) { return make<Item>(id); }

std::vector<Ref<Item>> make_items(int count) {
  std::vector<Ref<Item>> items;
  items.reserve(static_cast<size_t>(count));
  for (int id = 0; id < count; ++id) items.push_back(item(id));
  return items;
}

int id_of(const Item* item) {
  if (item == nullptr) return no_item;
  if (!item->witness.whole()) ADD_FAILURE() << "a dead item was handed out";
  return item->id;
}

testing::AssertionResult each_once(const std::vector<int>& ids, int count) {
  std::vector<int> times(static_cast<size_t>(count));
  for (const int id : ids) {
    if (0 <= id && id < count) ++times[static_cast<size_t>(id)];
  }
  for (size_t id = 0; id < times.size(); ++id) {
    if (times[id] != 1) return testing::AssertionFailure() << times[id] << " times: " << id;
  }
  return testing::AssertionSuccess();
}

}  // namespace ftgc::test
