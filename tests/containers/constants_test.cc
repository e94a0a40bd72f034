#include "support/support.h"

namespace ftgc::test {
namespace {

using Constants = HeapTest;

TEST_F(Constants, NoneTrueAndFalseAreImmortalSingletons) {
  EXPECT_TRUE(none() == none() && is_immortal(none()));
  for (const bool value : {false, true}) {
    EXPECT_TRUE(boolean(value) == boolean(value) && is_immortal(boolean(value)));
    EXPECT_EQ(boolean(value)->value(), value);
  }
}

TEST_F(Constants, OnlyIntegersFromMinusFiveTo256AreCached) {
  for (int64_t value = -10; value < 300; ++value) {
    const bool cached = -5 <= value && value <= 256;
    ASSERT_EQ(integer(value)->value(), value);
    ASSERT_EQ(integer(value) == integer(value), cached);
    ASSERT_EQ(is_immortal(integer(value)), cached);
  }
  for (const int64_t value : {INT64_MIN, INT64_MAX}) EXPECT_EQ(integer(value)->value(), value);
}

TEST_F(Constants, InternGivesOneImmortalStringForEachText) {
  for (const std::string& text : {std::string(), std::string("a\0b", 3), std::string(100, 'a')}) {
    const Ref<Str> first = intern(std::string(text));
    collect();
    EXPECT_TRUE(intern(text) == first && is_immortal(first));
    EXPECT_EQ(first->view(), text);
    EXPECT_EQ(first->c_str()[first->size()], '\0');
    EXPECT_NE(first, intern("a"));
  }
}

TEST_F(Constants, ThreadsThatRaceGetTheSameOnes) {
  int round = -6;
  std::array<Ref<Object>, 2> ours, theirs;
  const auto obtain = [&] {
    std::array<Ref<Object>, 2> both = {intern(std::to_string(round)), integer(round % 257)};
    EXPECT_TRUE(is_immortal(both[0]) && is_immortal(both[1]));
    return both;
  };
  run_race(2000, {.prepare = [&] { ++round; },
                  .ours = [&] { ours = obtain(); },
                  .theirs = [&] { theirs = obtain(); },
                  .check = [&] { EXPECT_TRUE(ours == theirs); }});
}

struct Point : Object {
  explicit Point(int at) : x(at) {}
  [[nodiscard]] size_t hash() const { return static_cast<size_t>(x); }
  bool operator==(const Point& other) const { return x == other.x; }
  int x;
};

using Values = HeapTest;

TEST_F(Values, AreEqualOnlyWithinOneTypeAndThenHashAlike) {
  const auto leaves = make_many<Leaf>(2);
  const auto samples = [&] {
    return std::vector<Ref<Object>>{
        make<Int>(1),   make<Int>(2),   make<Str>("1"),   make<Str>("2"),
        make<Point>(1), make<Point>(2), make<Bool>(true), make<Bool>(false),
        leaves[0],      leaves[1],      none(),           nullptr};
  };
  const auto left = samples();
  const auto right = samples();
  for (size_t i = 0; i < left.size(); ++i) {
    EXPECT_EQ(hash_value(left[i]), hash_value(right[i])) << i;
    for (size_t j = 0; j < right.size(); ++j) {
      EXPECT_EQ(ftgc::equal(left[i], right[j]), i == j) << i << ' ' << j;
    }
  }
  EXPECT_NE(left[0], right[0]);
  EXPECT_NE(hash_value(left[2]), hash_value(left[3]));
}

}  // namespace
}  // namespace ftgc::test
