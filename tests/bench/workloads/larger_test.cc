#include <stdexcept>

#include "bench/larger/element.h"
#include "bench/larger/interpreter.h"
#include "bench/larger/replica.h"
#include "bench/larger/weak_cache.h"
#include "tests/bench/workloads/fixture.h"

namespace bench::larger {
namespace {

using Larger = OnHeap;

TEST_F(Larger, ADocumentHasTheElementsAskedForAndNeedsTheCollector) {
  Random random(1, 0);
  for (const std::size_t count : {2U, 3U, 7U, 1'000U}) {
    auto root = build_elements<Ftgc>(count, random);
    EXPECT_EQ(root->elements, count);
    const std::size_t objects = audit_elements(*root);
    root.reset();
    EXPECT_EQ(live_objects(), objects);
    ftgc::collect();
    EXPECT_EQ(live_objects(), 0U);
  }
}

TEST_F(Larger, TheAuditNoticesAStaleLengthAndALostParent) {
  Random random(1, 0);
  const auto root = build_elements<Ftgc>(100, random);
  Element<Ftgc>* leaf = root.get();
  while (!leaf->text) leaf = leaf->children.back().get();

  leaf->text->characters.push_back('x');
  const std::size_t old_length = leaf->length++;
  EXPECT_THROW(audit_elements(*root), std::logic_error);
  propagate_length(*leaf, old_length);
  EXPECT_NO_THROW(audit_elements(*root));

  leaf->parent = {};
  EXPECT_THROW(audit_elements(*root), std::logic_error);
}

TEST_F(Larger, TheCacheKeepsOneResourceForAKeyAndDoesNotKeepItAlive) {
  WeakCache<Ftgc> cache(4);
  EXPECT_FALSE(cache.find(3));
  auto held = cache.load(3);
  EXPECT_EQ(cache.find(3), held);
  EXPECT_EQ(cache.load(3), held);
  EXPECT_FALSE(cache.find(2));

  held.reset();
  EXPECT_FALSE(cache.find(3));
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Larger, TheProgramComputesFibonacciAndLeavesItsRecursiveClosureAsACycle) {
  Program<Ftgc, Constants::ordinary> program;
  const auto code = program.compile();
  EXPECT_EQ(live_objects(), program.objects());

  const auto globals = ftgc::make<Frame<Ftgc>>(ftgc::make<Integer<Ftgc>>(20), nullptr);
  EXPECT_EQ(evaluate_number(*code, globals), 6'865);
  EXPECT_EQ(program.result_for(20), 6'865);
  EXPECT_EQ(ftgc::collect().collected, 2U);
}

TEST_F(Larger, EachCopyOfAReplicaHasTheGraphsEdgesAndNoOthers) {
  const snapshot::Graph graph{.first_edge = {0, 2, 3, 3}, .targets = {1, 2, 1}};
  Replica<Ftgc> replica(graph, 2);
  EXPECT_EQ(replica.build(), 6U);
  for (const std::size_t copy : {0U, 1U}) {
    const auto node = [&](std::size_t index) { return replica.handle(copy, index); };
    EXPECT_EQ(node(0)->edges, std::vector({node(1), node(2)}));
    EXPECT_EQ(node(1)->edges, std::vector({node(1)}));
    EXPECT_TRUE(node(2)->edges.empty());
  }
  EXPECT_EQ(live_objects(), 6U);
  replica.drop_handles();
  EXPECT_EQ(live_objects(), 2U);
}

}  // namespace
}  // namespace bench::larger
