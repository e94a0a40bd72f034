#include "support/support.h"

namespace ftgc::test {
namespace {

using Make = HeapTest;

TEST_F(Make, ForwardsItsArguments) {
  struct Holder : Object {
    Holder(std::unique_ptr<int> moved, int& shared) : owned(std::move(moved)), borrowed(&shared) {}
    std::unique_ptr<int> owned;
    int* borrowed;
  };
  int number = 0;
  const auto holder = make<const Holder>(std::make_unique<int>(7), number);
  EXPECT_EQ(*holder->owned, 7);
  EXPECT_EQ(holder->borrowed, &number);
  EXPECT_EQ(refcount(holder), 1U);
}

TEST_F(Make, ConstructionAnywhereElseIsRefused) {
  EXPECT_TRUE(mentions(thrown_by<std::logic_error>([] { const Leaf local; }), "make"));
  EXPECT_THROW(std::vector<Pair>(1), std::logic_error);
  EXPECT_THROW(std::make_shared<Pair>(), std::logic_error);
}

TEST_F(Make, AManagedObjectCannotBeAMemberOfAnother) {
  struct Outer : Object {
    Leaf inner;
  };
  EXPECT_THROW(make<Outer>(), std::logic_error);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Make, ABaseThatIsConstructedBeforeObjectMayMake) {
  struct Early {
    Ref<Leaf> leaf = make<Leaf>();
  };
  struct Late : Early, Object {};
  EXPECT_TRUE(make<Late>()->leaf->witness.whole());
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Make, ACopyIsANewObjectWithItsOwnCount) {
  const auto original = make<Pair>();
  original->left = make<Pair>();
  const auto held = copies(original, 5);
  const auto copy = make<Pair>(*original);
  EXPECT_EQ(copy->left, original->left);
  EXPECT_EQ(refcount(copy), 1U);

  *copy = *original;
  EXPECT_EQ(refcount(copy), 1U);
  EXPECT_EQ(refcount(original), 6U);
  EXPECT_EQ(refcount(original->left), 2U);
}

TEST_F(Make, OnAThreadThatIsNotAttachedThrowsAndSaysWhatToWrite) {
  const auto refused = [] {
    EXPECT_TRUE(mentions(thrown_by<std::logic_error>([] { make<Leaf>(); }), "ftgc::Attached"));
  };
  on_unattached_thread(refused);

  const auto warm = make<Leaf>();  // the fast path has a page to offer now
  const Detached detached;
  refused();
}

}  // namespace
}  // namespace ftgc::test
