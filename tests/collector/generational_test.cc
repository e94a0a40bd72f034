#include "support/support.h"

namespace ftgc::test {
namespace {

using namespace generational;

class Generational : public HeapTest {
 protected:
  Generational() { configure({.policy = "generational"}); }

  std::string generations() const {
    std::string all;
    for (const Collection& each : log.all()) all += std::to_string(each.generation);
    return all;
  }

  Log log;
};

TEST_F(Generational, TheSevenHundredAndFirstObjectStartsACollection) {
  enable();
  EXPECT_EQ(get_threshold(), (PerGeneration{700, 10, 10}));
  litter(700);
  EXPECT_EQ(get_count(), (PerGeneration{700, 0, 0}));
  litter(1);
  EXPECT_EQ(get_count(), (PerGeneration{0, 1, 0}));
  EXPECT_EQ(log.caused_by("threshold").at(0).collected, 700U);
}

TEST_F(Generational, DeathsAreSubtractedDownToZero) {
  auto old = make_many<Pair>(500);
  collect();
  auto young = make_many<Pair>(300);
  const Weak<Pair> weak(young[299]);
  const auto leaves = make_many<Leaf>(50);
  young.resize(200);
  EXPECT_EQ(get_count()[0], 200U);
  on_thread([&] { young.resize(190); });
  EXPECT_EQ(get_count()[0], 190U);
  old.clear();
  EXPECT_EQ(get_count()[0], 0U);
  collect();
  old = make_many<Pair>(1);
  young.clear();
  litter(3);
  EXPECT_EQ(get_count()[0], 3U);
}

TEST_F(Generational, EachThresholdCountsCollectionsOfTheGenerationBefore) {
  set_threshold({9, 2, 1});
  enable();
  litter(130);
  EXPECT_EQ(generations(), "0001000120001");
  EXPECT_EQ(stats().generations[0].collections, 9U);
  EXPECT_EQ(stats().generations[1].collections, 3U);
  EXPECT_EQ(stats().generations[2].collections, 1U);
}

TEST_F(Generational, TheOldestWaitsUntilItHasGrownByAQuarter) {
  const auto old = make_many<Pair>(4000);
  collect();
  set_threshold({9, 0, 0});
  enable();
  const auto some = make_many<Pair>(990);
  EXPECT_EQ(stats().generations[2].collections, 1U);
  const auto more = make_many<Pair>(50);
  EXPECT_EQ(stats().generations[2].collections, 2U);
}

TEST_F(Generational, CollectTakesAGenerationWithTheYoungerOnes) {
  auto oldest = make_ring(5);
  collect(1);
  auto middle = make_ring(3);
  collect(0);
  oldest.reset();
  middle.reset();
  make_ring(2);
  EXPECT_EQ(collect(0).collected, 2U);
  make_ring(2);
  EXPECT_EQ(collect(1).collected, 5U);
  EXPECT_EQ(get_count(), (PerGeneration{0, 0, 2}));
  EXPECT_EQ(collect(2).collected, 5U);
  EXPECT_EQ(stats().generations[1].collected, 5U);
  EXPECT_TRUE(mentions(thrown_by<std::invalid_argument>([] { collect(3); }), "0, 1 or 2"));
}

TEST_F(Generational, AnObjectThatWasUnderConstructionIsStillYoung) {
  struct Slow : Node {
    explicit Slow(bool collects) {
      if (!collects) return;
      for (int i = 0; i < 1000; ++i) others.push_back(make<Slow>(false));
      collect(0);
    }
    std::vector<Ref<Slow>> others;
  };
  {
    const auto slow = make<Slow>(true);
    slow->next = slow;
  }
  EXPECT_EQ(collect(0).collected, 1U);
}

TEST_F(Generational, AThresholdOfZeroTurnsItOff) {
  enable();
  set_threshold({0, 10, 10});
  litter(5000);
  EXPECT_TRUE(log.all().empty());
  set_threshold({700, 10, 10});
  litter(1);
  EXPECT_EQ(generations(), "0");
}

TEST_F(Generational, ManyThreadsShareOneCount) {
  enable();
  in_parallel(4, [](size_t /*index*/) {
    for (int i = 0; i < 100; ++i) on_thread([] { litter(50); });
  });
  EXPECT_GE(log.all().size(), 10U);
  EXPECT_LE(log.caused_by("threshold").size(), 20'000U / 350);
}

TEST_F(Generational, ItsControlsRefuseAnotherPolicy) {
  configure({.policy = "full"});
  EXPECT_TRUE(mentions(thrown_by<std::logic_error>(get_threshold), "generational"));
}

}  // namespace
}  // namespace ftgc::test
