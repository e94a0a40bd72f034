#include "support/support.h"

namespace ftgc::test {
namespace {

using Statistics = HeapTest;

TEST_F(Statistics, CountLiveObjectsAndGarbageThatAwaitsACollection) {
  const auto pairs = make_many<Pair>(10);
  litter(5);
  const Stats now = stats();
  EXPECT_EQ(now.live_objects, 15U);
  EXPECT_EQ(now.live_bytes, 15 * sizeof(Pair));
  EXPECT_GE(now.committed_bytes, now.live_bytes);
}

TEST_F(Statistics, AddUpTheCollections) {
  litter(5);
  const Collection first = collect();
  const auto pairs = make_many<Pair>(10);
  litter(2);
  const Collection second = collect();

  const Stats now = stats();
  EXPECT_EQ(now.collections, 2U);
  EXPECT_EQ(now.collected, 7U);
  EXPECT_EQ(now.examined, 17U);
  EXPECT_EQ(now.pauses_called_off, 0U);
  EXPECT_EQ(now.total_pause, first.pause + second.pause);
  EXPECT_EQ(now.longest_pause, std::max(first.pause, second.pause));
}

TEST_F(Statistics, ReadingThemChangesNothing) {
  cross_the_threshold();
  collect_eagerly();  // a collection is overdue from here on
  const Stats before = stats();
  for (int i = 0; i < 100; ++i) stats();
  const Stats after = stats();
  EXPECT_EQ(after.live_objects, before.live_objects);
  EXPECT_EQ(after.committed_bytes, before.committed_bytes);
  EXPECT_EQ(after.pauses, 0U);
}

TEST_F(Statistics, MayBeReadByAThreadThatNeverAttachesWhileAnotherRuns) {
  const auto pairs = make_many<Pair>(10);
  std::thread([] { EXPECT_EQ(live_objects(), 10U); }).join();
}

TEST_F(Statistics, MayBeReadWhileTheHeapChanges) {
  constexpr size_t threads = 2;
  constexpr size_t chains = 50;
  constexpr size_t length = 10'000;
  collect_eagerly();
  const Repeater reader([&] { EXPECT_LE(live_objects(), threads * chains * length); });
  in_parallel(threads, [](size_t) {
    for (size_t i = 0; i < chains; ++i) make_chain(length);
  });
}

}  // namespace
}  // namespace ftgc::test
