#include "support/support.h"

namespace ftgc::test {
namespace {

using Cast = HeapTest;

struct Animal : Object {};
struct Collar {
  long size = 3;
};
struct Dog : Collar, Animal {};
struct Puppy : Dog {};
struct Cat : Animal {};

TEST_F(Cast, ReachesTheTypeAndEachOfItsBases) {
  const auto puppy = make<Puppy>();
  const Ref<Object> object = puppy;
  EXPECT_EQ(cast<Puppy>(object).get(), puppy.get());
  EXPECT_EQ(cast<const Dog>(object)->size, 3);
  EXPECT_EQ(cast<Animal>(object), puppy);
  EXPECT_EQ(refcount(puppy), 2U);
}

TEST_F(Cast, GivesNullOnAMismatch) {
  const Ref<Animal> dog = make<Dog>();
  for (int time = 0; time < 2; ++time) {  // the second answer is a remembered one
    EXPECT_FALSE(cast<Cat>(dog));
    EXPECT_FALSE(cast<Puppy>(dog));
    EXPECT_TRUE(cast<Dog>(dog));
  }
  EXPECT_EQ(refcount(dog), 1U);
}

TEST_F(Cast, OfNullIsNull) { EXPECT_FALSE(cast<Dog>(Ref<Animal>())); }

TEST_F(Cast, ThatFailsReleasesATemporary) {
  EXPECT_FALSE(cast<Cat>(make<Dog>()));
  EXPECT_EQ(live_objects(), 0U);
}

}  // namespace
}  // namespace ftgc::test
