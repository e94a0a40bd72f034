#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <ftgc/ftgc.h>
#include <gtest/gtest.h>

#include "support/objects.h"

namespace ftgc::test {

// An element that a test can tell from the others.
struct Item : Object {
  explicit Item(int number) : id(number) {}
  void trace(Tracer& visit) { visit(other); }

  const int id;
  Ref<Object> other;
  Witness witness;
};

Ref<Item> item(int id);

// Numbered from zero.
std::vector<Ref<Item>> make_items(int count);

inline constexpr int no_item = -1;

// `no_item` for null. It fails the test if the item has been destroyed.
int id_of(const Item* item);
inline int id_of(const Ref<Item>& item) { return id_of(item.get()); }

// As in "0 1 - 3", where the dash is a null reference.
template <class Range>
std::string ids_of(const Range& items) {
  std::string text;
  for (const Ref<Item>& each : items) {
    if (!text.empty()) text += ' ';
    text += each ? std::to_string(id_of(each)) : "-";
  }
  return text;
}

// Whether each of 0 to `count - 1` is among the ids exactly once. Others are ignored.
testing::AssertionResult each_once(const std::vector<int>& ids, int count);

}  // namespace ftgc::test
