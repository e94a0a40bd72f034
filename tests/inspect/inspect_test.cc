#include "support/support.h"

namespace ftgc::test {
namespace {

using Inspect = HeapTest;
using Refs = std::vector<Ref<Object>>;

struct Watchful : Object {
  Weak<Object> weak;
  std::vector<Weak<Object>> more;
  void trace(Tracer& visit) { visit(weak, more); }
};

Refs sorted(Refs objects) {
  std::ranges::sort(objects);
  return objects;
}

TEST_F(Inspect, ListsEveryObjectOnceWithUncollectedGarbage) {
  EXPECT_TRUE(all_objects().empty());
  const auto leaf = make<Leaf>();
  const Weak<Node> garbage = make_ring(1);
  make<Leaf>();
  EXPECT_EQ(sorted(all_objects()), sorted({leaf, garbage.lock()}));
  EXPECT_EQ(refcount(leaf), 1U);
  collect();
  EXPECT_EQ(all_objects(), Refs{leaf});
}

TEST_F(Inspect, ReferentsComeAsTracedAndReferrersOnce) {
  const auto a = make<Leaf>();
  const auto b = make<Leaf>();
  const auto bag = make<Bag>();
  bag->items = {b, nullptr, a, b};
  const auto dict = make<Dict<Ref<Leaf>, Leaf>>();
  dict->set(b, a);
  const auto watchful = make<Watchful>();
  watchful->weak = b;

  EXPECT_EQ(referents(bag), (Refs{b, a, b}));
  EXPECT_EQ(referents(dict), (Refs{b, a}));
  EXPECT_EQ(referents(watchful), Refs{});
  EXPECT_EQ(sorted(referrers(b)), sorted({bag, dict}));
  EXPECT_EQ(referrers(bag), Refs{});
  EXPECT_EQ(referents(Ref<Bag>()), Refs{});
  EXPECT_EQ(referrers(Ref<Bag>()), Refs{});
}

TEST_F(Inspect, CensusHasTheLargestTypeFirst) {
  const auto leaves = make_many<Leaf>(3);
  const auto chain = make_chain(100);
  const std::vector<TypeTotal> totals = census();
  ASSERT_EQ(totals.size(), 2U);
  EXPECT_EQ(totals[0].type_name, "ftgc::test::Node");
  EXPECT_EQ(totals[0].objects, 100U);
  EXPECT_EQ(totals[0].bytes, 100 * sizeof(Node));
  EXPECT_EQ(totals[1].objects, 3U);
}

TEST_F(Inspect, RetainedSizeLeavesOutWhatOthersKeep) {
  const auto head = make_chain(10);
  EXPECT_EQ(retained_size(head), 10 * sizeof(Node));
  const Ref<Node> third = head->next->next;
  EXPECT_EQ(retained_size(head), 2 * sizeof(Node));
  EXPECT_EQ(retained_size(third), 8 * sizeof(Node));

  make_ring(1)->other = head->next;  // garbage takes no share
  EXPECT_EQ(retained_size(head), 2 * sizeof(Node));
}

TEST_F(Inspect, GraphShowsCountsAndStates) {
  const auto holder = make<Bag>();
  const auto leaves = make_many<Leaf>(3);
  holder->items = {leaves[0], leaves[1], leaves[1]};
  const auto many = copies(leaves[0], 100'000);
  defer_counts(leaves[1]);
  make_immortal(leaves[2]);
  freeze();

  const HeapGraph graph = heap_graph();
  const auto node = [&](const auto& object) {
    return graph.nodes.at(find_node(graph, object.get()));
  };
  EXPECT_EQ(graph.size(), 4U);
  EXPECT_EQ(node(holder).owner, counts(holder).owner);
  EXPECT_EQ(node(holder).size, size_of(holder));
  EXPECT_TRUE(node(holder).frozen);
  EXPECT_EQ(node(holder).age, oldest_age);
  EXPECT_EQ(node(leaves[0]).outside, 100'001);
  EXPECT_EQ(node(leaves[0]).local + node(leaves[0]).shared, 100'002);
  EXPECT_TRUE(node(leaves[1]).deferred);
  EXPECT_EQ(node(leaves[1]).shared, 3);
  EXPECT_EQ(node(leaves[1]).outside, 1);
  EXPECT_TRUE(node(leaves[2]).immortal);
  EXPECT_EQ(find_node(graph, nullptr), no_node);
}

TEST_F(Inspect, GraphShowsWeakFieldsAndEntries) {
  const auto key = make<Leaf>();
  const auto watchful = make<Watchful>();
  watchful->more = {key, nullptr, make<Leaf>(), key};
  const auto map = make<WeakKeyMap<Leaf, Node>>();
  map->set(key, make<Node>());

  const HeapGraph graph = heap_graph();
  const NodeId key_node = find_node(graph, key.get());
  EXPECT_EQ(graph.nodes[key_node].outside, 1);
  const auto fields = graph.edges_of(find_node(graph, watchful.get()));
  ASSERT_EQ(fields.size(), 2U);
  const auto entry = graph.edges_of(find_node(graph, map.get()));
  ASSERT_EQ(entry.size(), 2U);
  for (const HeapEdge& edge : {fields[0], fields[1], entry[0]}) {
    EXPECT_EQ(edge.kind, EdgeKind::weak);
    EXPECT_EQ(edge.target, key_node);
  }
  EXPECT_EQ(entry[1].kind, EdgeKind::ephemeron);
  EXPECT_EQ(entry[1].key, key_node);
  EXPECT_EQ(graph.nodes[entry[1].target].outside, 0);
  EXPECT_EQ(referents(map), Refs{map->get(key)});
  EXPECT_EQ(retained_size(key), size_of(key) + sizeof(Node));
}

TEST_F(Inspect, AnObjectInItsConstructorIsNotShown) {
  struct Curious : Object {
    Curious() : child(make<Node>()) {
      child->other = ref(this);
      EXPECT_EQ(all_objects(), Refs{child});
      EXPECT_EQ(referents(child), Refs{});
      EXPECT_EQ(referents(ref(this)), Refs{});
      EXPECT_TRUE(
          mentions(thrown_by<std::logic_error>([&] { why_alive(ref(this)); }), "constructor"));
    }
    void trace(Tracer& visit) { visit(child); }
    Ref<Node> child;
  };
  make<Curious>();
  EXPECT_EQ(collect().collected, 2U);
}

TEST_F(Inspect, ADestructorDoesNotSeeItsOwnObject) {
  size_t seen = 99;
  make<Actor>(nullptr, [&](Actor& /*self*/) { seen = all_objects().size(); });
  EXPECT_EQ(seen, 0U);
}

TEST_F(Inspect, DuringACollectionAFinalizerIsRefusedAndAnotherThreadSeesNoGarbage) {
  const auto survivor = make<Leaf>();
  Event finalizing;
  Event asking;
  Refs seen;
  Thread other([&] {
    finalizing.wait();
    asking.set();
    seen = all_objects();
  });
  std::string refusal;
  marry(make<Actor>(), make<Actor>([&](Actor& /*self*/) {
          finalizing.set();
          asking.wait();
          refusal = thrown_by<std::logic_error>([] { all_objects(); });
        }));
  EXPECT_EQ(collect().collected, 2U);
  other.join();
  EXPECT_TRUE(mentions(refusal, "all_objects() was called from a finalizer"));
  EXPECT_EQ(seen, Refs{survivor});
}

TEST_F(Inspect, IsConsistentWhileOthersChangeTheHeapAndCollect) {
  collect_eagerly();
  const auto list = make<List<Node>>();
  list->push_back(make_ring(3));
  const auto churn = [&] {
    const Attached attached;
    list->set(0, make_ring(3));
    make_chain(20);
  };
  const Repeater first(churn);
  const Repeater second(churn);
  for (int round = 0; round < 20; ++round) {
    first.await_step();
    for (const Ref<Object>& object : all_objects()) {
      const Ref<Node> node = cast<Node>(object);
      ASSERT_TRUE(node ? node->witness.whole() : object == list);
    }
    for (const HeapNode& node : heap_graph().nodes) ASSERT_GE(node.outside, 0);
  }
}

TEST_F(Inspect, WorksOnAThreadThatIsNotAttached) {
  const auto leaf = make<Leaf>();
  const Detached detached;
  on_unattached_thread([&] { EXPECT_EQ(all_objects(), Refs{leaf}); });
}

}  // namespace
}  // namespace ftgc::test
