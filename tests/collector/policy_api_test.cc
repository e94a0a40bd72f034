#include "support/support.h"

namespace ftgc::test {
namespace {

using View = HeapTest;

TEST_F(View, ShowsPagesObjectsCountsAndEdges) {
  const auto ring = make_ring(3);
  ring->other = make<Leaf>();
  const auto extra = copies(ring, 70'000);
  collect_with([](Pause& pause) {
    const PageInfo page = pause.next_page(0).value_or(PageInfo{});
    EXPECT_TRUE(page.type_name.ends_with("Node"));
    EXPECT_EQ(page.object_size, sizeof(Node));
    EXPECT_EQ(page.objects, 3U);
    EXPECT_FALSE(pause.next_page(page.end));

    const std::vector<ObjectId> nodes = objects_of(pause, "Node");
    std::vector<int64_t> counts;
    std::ranges::copy(pause.counts(nodes), std::back_inserter(counts));
    std::ranges::sort(counts);
    EXPECT_EQ(counts, (std::vector<int64_t>{1, 1, 70'002}));
    EXPECT_EQ(pause.edges(nodes).size(), 4U);
    EXPECT_EQ(pause.edges(pause.edges(nodes)).size(), 4U);  // the leaf names nothing
  });
}

TEST_F(View, LeavesOutWhatNoCollectionCouldFree) {
  const auto frozen = make<Node>();
  freeze();
  const auto immortal = make<Node>();
  make_immortal(immortal);
  const auto plain = make<Node>();
  const auto leaves = make_many<Leaf>(2);
  defer_counts(leaves[0]);
  collect_with([](Pause& pause) {
    EXPECT_EQ(objects_of(pause, "Node").size(), 1U);
    EXPECT_EQ(objects_of(pause, "Leaf").size(), 1U);
  });
}

TEST_F(View, AnObjectAgesWithEachGenerationThatItSurvives) {
  const auto node = make<Node>();
  const auto age = [] {
    int found = -1;
    collect_with([&](Pause& pause) { found = pause.age(objects_of(pause, "Node").at(0)); });
    return found;
  };
  EXPECT_EQ(age(), 0);
  collect_with([](Pause& pause) { pause.propose_objects(objects_of(pause, "Node")); });
  EXPECT_EQ(age(), 0);
  collect(0);
  collect(0);
  EXPECT_EQ(age(), 1);
  collect(1);
  EXPECT_EQ(age(), 2);
  collect();
  EXPECT_EQ(age(), 2);
}

TEST_F(View, OnlyStrongEdgesLeaveOutTheValuesOfWeakKeys) {
  const auto map = make<WeakKeyMap<Node, Pair>>();
  const auto key = make<Node>();
  map->set(key, make<Pair>());
  collect_with([](Pause& pause) {
    const std::vector<ObjectId> all = objects_of(pause, "");
    EXPECT_EQ(pause.edges(all, Edges::strong).size(), 0U);
    EXPECT_EQ(pause.edges(all, Edges::all).size(), 2U);
    EXPECT_EQ(pause.edges(objects_of(pause, "::Node"), Edges::all).size(), 1U);
  });
}

TEST_F(View, AnIdThatIsStaleOrMadeUpNamesNothing) {
  struct Wide : Node {
    std::array<uint32_t, 5000> like_headers;
  };
  auto gone = make<Pair>();
  const auto wide = make<Wide>();
  wide->like_headers.fill(1);
  std::vector<ObjectId> stale;
  collect_with([&](Pause& pause) { stale = objects_of(pause, "Pair"); });
  gone.reset();

  collect_with([&](Pause& pause) {
    EXPECT_EQ(pause.age(stale.at(0)), -1);
    EXPECT_EQ(pause.counts(stale)[0], 0);
    size_t named = 0;
    for (uint64_t id = 0; id < (pause.page_limit() + 1) * page_unit; ++id) {
      if (pause.age(ObjectId{id}) >= 0) ++named;
    }
    EXPECT_EQ(named, 1U);
    EXPECT_EQ(pause.age(ObjectId{UINT64_MAX}), -1);
    EXPECT_TRUE(pause.objects(SIZE_MAX).empty());
    EXPECT_FALSE(pause.next_page(SIZE_MAX));
  });
}

using Proposal = HeapTest;

void propose_all(Pause& pause, std::string_view type_name) {
  pause.propose_objects(objects_of(pause, type_name));
}

TEST_F(Proposal, OnlyWhatIsProposedIsExamined) {
  make_ring(3);
  litter(10);
  const Collection collection = collect_with([](Pause& pause) { propose_all(pause, "Pair"); });
  EXPECT_EQ(collection.examined, 10U);
  EXPECT_EQ(collection.collected, 10U);
  EXPECT_EQ(collection.generation, -1);
  EXPECT_EQ(Witness::alive(), 3U);
  EXPECT_EQ(collect().collected, 3U);
}

TEST_F(Proposal, PartOfACycleIsHeldByTheRest) {
  make_ring(5);
  for (size_t left_out = 0; left_out < 5; ++left_out) {
    const Collection collection = collect_with([&](Pause& pause) {
      std::vector<ObjectId> nodes = objects_of(pause, "Node");
      nodes.erase(nodes.begin() + static_cast<ptrdiff_t>(left_out));
      pause.propose_objects(nodes);
    });
    EXPECT_EQ(collection.examined, 4U);
  }
  EXPECT_EQ(Witness::alive(), 5U);
}

TEST_F(Proposal, WhatIsProposedInSeveralWaysCountsOnce) {
  const auto live = make_ring(2);
  make_ring(3);
  const Collection collection = collect_with([](Pause& pause) {
    for (int i = 0; i < 2; ++i) {
      propose_all(pause, "Node");
      pause.for_each_page([&](const PageInfo& page) { pause.propose_page(page.id, 0); });
      pause.propose_generation(i);
    }
  });
  EXPECT_EQ(collection.examined, 5U);
  EXPECT_EQ(collection.collected, 3U);
}

TEST_F(Proposal, PopularAndDeferredObjectsAreCountedExactlyInAPart) {
  auto ring = make_ring(2);
  defer_counts(ring->next);
  auto held = copies(ring->next, 128);
  ring.reset();
  const auto collect_nodes = [] {
    return collect_with([](Pause& pause) { propose_all(pause, "Node"); }).collected;
  };
  EXPECT_EQ(collect_nodes(), 0U);
  held.clear();
  EXPECT_EQ(collect_nodes(), 2U);
}

TEST_F(Proposal, PassingOverTheYoungLeavesThemToOlderCollections) {
  make_ring(5000);
  collect_with([](Pause& pause) { pause.pass_over_young(); });
  EXPECT_LE(collect(1).examined, page_unit / sizeof(Node));
  EXPECT_EQ(collect().collected, 5000U);
}

TEST_F(Proposal, ThreadsOfTheCollectorCanReadAndPropose) {
  configure({.collector_threads = 4});
  litter(300'000);
  const Collection collection = collect_with([](Pause& pause) {
    std::atomic<PageId> next = 0;
    pause.in_parallel([&] {
      for (PageId id = next++; id < pause.page_limit(); id = next++) {
        const ObjectIds objects = pause.objects(id);
        pause.propose_objects(objects);
        pause.count("seen", std::ssize(objects));
      }
    });
  });
  EXPECT_EQ(collection.collected, 300'000U);
  EXPECT_EQ(collection.counters[0].value, 300'000);
}

TEST_F(Proposal, TheRecordNamesTheCauseThePolicyAndThePhases) {
  make_ring(2);
  const Collection collection = collect_with([](Pause& pause) {
    EXPECT_EQ(pause.cause(), "request");
    pause.phase("ponder");
    pause.propose_everything();
  });
  EXPECT_EQ(collection.policy, "scripted");
  EXPECT_EQ(collection.generation, oldest_age);
  EXPECT_EQ(collection.collected_bytes, 2 * sizeof(Node));
  std::string phases;
  for (const Phase& phase : collection.phases) (phases += phase.name) += ' ';
  EXPECT_EQ(phases, "select ponder subtract mark sever teardown ");
  EXPECT_EQ(collect().cause, "collect");
}

using FaultyPolicy = HeapTest;

TEST_F(FaultyPolicy, AnExceptionIsReportedAndTheWholeHeapIsExamined) {
  make_ring(3);
  const std::string said = stderr_of([] {
    collect_with(
        [](Pause& pause) { pause.in_parallel([] { throw std::runtime_error("no plan"); }); });
  });
  EXPECT_TRUE(mentions(said, "a policy or trigger threw an exception: no plan"));
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(FaultyPolicy, APauseThatIsKeptRefusesToWork) {
  Pause* kept = nullptr;
  collect_with([&](Pause& pause) { kept = &pause; });
  EXPECT_TRUE(mentions(thrown_by<std::logic_error>([&] { kept->propose_everything(); }), "plan()"));
}

TEST_F(FaultyPolicy, UsingTheHeapEndsTheProgramWithTheCause) {
  EXPECT_DEATH(collect_with([](Pause& /*pause*/) { make<Pair>(); }),
               "a policy or trigger makes an object");
  EXPECT_DEATH(collect_with([](Pause& /*pause*/) { configure({}); }), "calls configure");
}

}  // namespace
}  // namespace ftgc::test
