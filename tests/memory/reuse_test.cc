#include "support/support.h"

namespace ftgc::test {
namespace {

using Reuse = HeapTest;

constexpr size_t batch = 50'000;
constexpr size_t batch_bytes = batch * sizeof(Pair);
constexpr size_t rounds = 40;

// Far less than the batches of all the rounds would take if cells were not reused.
constexpr size_t reuse_bound = 8 * batch_bytes;

// A heap this large must shrink to a fraction once it is empty.
constexpr size_t large_heap = 256 * mib;

struct Kilobyte : Object {
  std::array<char, kib - sizeof(Object)> bytes;
};

// Drops all but one object in each hundred, so that no page becomes empty.
void thin_out(std::vector<Ref<Pair>>& pairs, std::vector<Ref<Pair>>& survivors) {
  for (size_t i = 0; i < pairs.size(); i += 100) survivors.push_back(std::move(pairs[i]));
  pairs.clear();
}

// Makes batches here, and has `elsewhere` free most of each.
void expect_cells_reused(void (*elsewhere)(const Task&)) {
  std::vector<Ref<Pair>> survivors;
  for (size_t round = 0; round < rounds; ++round) {
    auto pairs = make_many<Pair>(batch);
    elsewhere([&] { thin_out(pairs, survivors); });
  }
  EXPECT_EQ(live_objects(), survivors.size());
  EXPECT_LT(stats().committed_bytes, reuse_bound);
}

TEST_F(Reuse, CellsFreedByTheirOwnerAreReused) {
  expect_cells_reused([](const Task& task) { task(); });
}

TEST_F(Reuse, CellsFreedToARunningOwnerAreReused) {
  if (has_gil) GTEST_SKIP() << "only one thread runs at a time";
  expect_cells_reused(while_running);
}

TEST_F(Reuse, CellsFreedToADetachedOwnerAreReused) { expect_cells_reused(on_thread); }

TEST_F(Reuse, CellsFreedByAnUnattachedThreadAreReused) {
  expect_cells_reused(on_unattached_thread);
}

TEST_F(Reuse, CellsFreedToAnExitedOwnerAreReused) {
  std::vector<Ref<Pair>> survivors;
  for (size_t round = 0; round < rounds; ++round) {
    std::vector<Ref<Pair>> pairs;
    on_thread([&] { pairs = make_many<Pair>(batch); });
    thin_out(pairs, survivors);
  }
  EXPECT_EQ(live_objects(), survivors.size());
  EXPECT_LT(stats().committed_bytes, reuse_bound);
}

TEST_F(Reuse, EmptyPagesGoToAnotherType) {
  constexpr size_t bytes = 24 * mib;
  configure({.heap_limit = bytes + bytes / 4});
  make_many<Pair>(bytes / sizeof(Pair));
  EXPECT_NO_THROW(make_many<Kilobyte>(bytes / kib));
}

TEST_F(Reuse, EmptyPagesGoBackToTheSystem) {
  auto objects = make_many<Kilobyte>(large_heap / kib);
  EXPECT_GE(stats().committed_bytes, large_heap);
  objects.clear();
  collect();
  EXPECT_LT(stats().committed_bytes, large_heap / 2);
}

TEST_F(Reuse, PagesOfADetachedOwnerGoBackToTheSystem) {
  auto objects = make_many<Kilobyte>(large_heap / kib);
  on_thread([&] {
    objects.clear();
    collect();
    EXPECT_LT(stats().committed_bytes, large_heap / 2);
  });
}

TEST_F(Reuse, PagesOfAnExitedOwnerGoBackToTheSystem) {
  std::vector<Ref<Kilobyte>> objects;
  on_thread([&] { objects = make_many<Kilobyte>(large_heap / kib); });
  objects.clear();
  collect();
  EXPECT_LT(stats().committed_bytes, large_heap / 2);
}

TEST_F(Reuse, LargeObjectsFreedByAnotherThreadAreReused) {
  struct Large : Object {
    std::array<char, 2 * mib> bytes;
  };
  configure({.heap_limit = 16 * mib});
  for (size_t round = 0; round < rounds; ++round) {
    Ref<Large> large = make<Large>();
    on_thread([&] { large.reset(); });
  }
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Reuse, CellsThatLockFreeLoadsCouldSeeAreReusedWhileAThreadSleeps) {
  Event done;
  AtomicRef<Pair> slot = make<Pair>();
  const Thread sleeper([&] {
    EXPECT_TRUE(slot.load());
    done.wait();
  });
  for (size_t i = 0; i < rounds * batch / 2; ++i) slot = make<Pair>();
  EXPECT_LT(stats().committed_bytes, reuse_bound);
  done.set();
}

}  // namespace
}  // namespace ftgc::test
