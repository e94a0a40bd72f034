#include <ftgc/policy.h>

#include "support/support.h"

namespace ftgc::test {
namespace {

using Policies = HeapTest;

class OnlyType : public Policy {
 public:
  explicit OnlyType(std::string_view name) : name_(name) {}
  bool examines(const PageInfo& page) noexcept override { return page.type_name.ends_with(name_); }

 private:
  std::string_view name_;
};

void examine_only_pairs() {
  register_policy("pairs", std::make_unique<OnlyType>("Pair"));
  configure({.policy = "pairs"});
  collect_eagerly();
}

TEST_F(Policies, AnAutomaticCollectionExaminesOnlyWhatThePolicyChooses) {
  examine_only_pairs();
  make_ring(3);
  cross_the_threshold();
  EXPECT_GT(stats().collected, 0U);
  EXPECT_EQ(Witness::alive(), 3U);
}

TEST_F(Policies, AReferenceFromOutsideTheChosenSetIsARoot) {
  examine_only_pairs();
  const auto holder = make<Node>();
  {
    const auto pair = make<Pair>();
    holder->other = pair->left = pair;
  }
  const Weak<Object> weak = holder->other;
  cross_the_threshold();
  EXPECT_GT(stats().collections, 0U);
  EXPECT_FALSE(weak.expired());
}

TEST_F(Policies, CollectExaminesTheWholeHeapWhateverThePolicy) {
  examine_only_pairs();
  make_ring(3);
  EXPECT_EQ(collect().collected, 3U);
}

TEST_F(Policies, ANameThatIsTakenIsRefused) {
  EXPECT_TRUE(mentions(thrown_by<std::invalid_argument>(
                           [] { register_policy("full", std::make_unique<OnlyType>("")); }),
                       "full"));
}

}  // namespace
}  // namespace ftgc::test
