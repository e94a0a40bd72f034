#include <algorithm>

#include "bench/studies/lifetimes.h"
#include "bench/studies/sharing.h"
#include "bench/studies/steady_garbage.h"
#include "tests/bench/workloads/fixture.h"

namespace bench::studies {
namespace {

using Studies = OnHeap;

TEST_F(Studies, TheBacklogFollowsWhatIsAbandonedAndDestroyed) {
  const std::int64_t before = Backlog::add(0);
  make_ring(100 * Backlog::batch);
  EXPECT_EQ(Backlog::add(100 * Backlog::batch) - before, live_objects());
  ftgc::collect();
  EXPECT_EQ(Backlog::add(0), before);
}

TEST_F(Studies, WithoutCollectionsEverythingAbandonedIsGarbageAtThePeak) {
  for (const std::size_t threads : {1U, 2U}) {
    const Numbers figures =
        measure(SteadyGarbage::describe(),
                {"live=3072", "garbage=5120", "aged=100", "held=1024", "huge_ring=2048"}, threads);
    EXPECT_EQ(figures.at("peak_garbage_percent"), 100.0 * (5120 - 1024 + 2048) / (3072 + 1024));
    EXPECT_EQ(figures.at("huge_ring_found"), 0);
  }
}

TEST_F(Studies, CollectionsKeepThePeakOfGarbageDown) {
  ftgc::enable();
  const Numbers figures = measure(SteadyGarbage::describe(),
                                  {"live=1e4", "graph=1", "garbage=4e6", "aged=0", "huge_ring=64"});
  EXPECT_LT(figures.at("peak_garbage_percent"), 100 * 4e6 / 1e4 / 2);
}

TEST_F(Studies, OnlyYoungCollectionsMakeYoungStalls) {
  ftgc::enable();
  const ftgc::Options before = ftgc::options();
  for (const std::string policy : {"full", "generational"}) {
    ftgc::configure({.policy = policy});
    const Numbers figures =
        measure(SteadyGarbage::describe(), {"live=1e4", "garbage=1024", "turnover=50"});
    EXPECT_EQ(figures.at("operations"), 5e5);
    EXPECT_EQ(figures.contains("young_stall_p50_us"), policy == "generational");
  }
  ftgc::configure({.policy = before.policy});
}

TEST_F(Studies, AScheduleHasTheForeignShareAskedForInWholeBursts) {
  const auto is_foreign = [](std::size_t index) { return index >= Sharing::pool_size; };
  for (const double percent : {0.0, 25.0, 100.0}) {
    const auto schedule = Sharing::make_schedule(percent, 64, Random(1, 0));
    EXPECT_EQ(std::ranges::count_if(schedule, is_foreign),
              percent / 100 * Sharing::schedule_length);
    EXPECT_LT(std::ranges::max(schedule), 2 * Sharing::pool_size);
    for (std::size_t step = 0; step < schedule.size(); ++step) {
      ASSERT_EQ(is_foreign(schedule[step]), is_foreign(schedule[step / 64 * 64]));
    }
  }
}

// Ten nodes: one outlives the other nine, six die at once, and three are left in cycles.
template <class R>
struct KnownLives {
  static Workload describe() { return {.name = "", .about = "", .unit = "", .run = run}; }

  static void run(Trial& trial) {
    trial.time(10, [] {
      const auto old = make_node<R>();
      for (int made = 0; made < 6; ++made) make_node<R>();
      for (int made = 0; made < 3; ++made) {
        const auto loop = make_node<R>();
        loop->left = loop;
      }
    });
  }
};

TEST_F(Studies, DeathsAreToldApartByAgeAndByCause) {
  const Workload workload = Lifetimes<KnownLives>::describe("known");
  const Numbers figures = measure(workload, {"young=1"});
  EXPECT_EQ(figures.at("by_count_percent"), 70);
  EXPECT_EQ(figures.at("young_by_count_percent"), 60);
  EXPECT_EQ(figures.at("died_young_percent"), 80);
  EXPECT_EQ(measure(workload, {"young=9"}).at("died_young_percent"), 100);
}

}  // namespace
}  // namespace bench::studies
