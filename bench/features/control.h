// Freezing, hooks and shutdown.
#pragma once

#include <atomic>
#include <vector>

#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/collect_live.h"

namespace bench {

inline void collect_old_heap(Trial& trial) {
  constexpr std::size_t garbage = 1'000;
  const std::size_t live = trial.whole("live");
  const bool frozen = trial.whole("frozen") == 1;
  const ftgc::NoCollect only_by_hand;
  const auto tree = build_sized_tree<Ftgc>(live);
  ftgc::collect();

  if (frozen) ftgc::freeze();
  for (std::size_t left = trial.whole("collections"); left > 0; --left) {
    abandon_ring<Ftgc>(garbage);
    trial.time(1, Ftgc::collect);
    trial.expect_live_objects(live);
  }
  if (frozen) ftgc::unfreeze();
}

struct Finalizable : ftgc::Object {
  void trace(ftgc::Tracer& visit) { visit(self); }
  static void finalize() { finalized.fetch_add(1, std::memory_order_relaxed); }

  static inline std::atomic<std::size_t> finalized = 0;
  ftgc::Ref<Finalizable> self;
};

// So little garbage that fixed costs dominate.
inline void collect_small(Trial& trial) {
  constexpr std::size_t cycles = 100;
  const std::size_t collections = trial.whole("collections");
  const std::size_t pairs = trial.whole("hooks");

  std::size_t begun = 0;
  std::size_t collected = 0;
  std::vector<ftgc::Hook> hooks;
  for (std::size_t i = 0; i < pairs; ++i) {
    hooks.push_back(ftgc::before_collection([&] { ++begun; }));
    hooks.push_back(
        ftgc::after_collection([&](const ftgc::Collection& done) { collected += done.collected; }));
  }

  const ftgc::NoCollect only_by_hand;
  trial.time(collections, [&] {
    for (std::size_t collection = 0; collection < collections; ++collection) {
      for (std::size_t i = 0; i < cycles; ++i) {
        const auto object = ftgc::make<Finalizable>();
        object->self = object;
      }
      ftgc::collect();
    }
  });
  hooks.clear();
  Trial::expect("finalizers run", Finalizable::finalized, cycles * collections);
  // An idle or timer trigger may add collections, on a thread of its own.
  Trial::expect("the first hooks saw each collection", begun >= pairs * collections);
  Trial::expect("objects that the second hooks saw", collected, pairs * cycles * collections);
  trial.expect_live_objects(0);
}

inline void shut_down(Trial& trial) {
  const std::size_t others = ftgc::shutdown().objects;
  std::size_t actions = 0;
  std::vector<NodeRef<Ftgc>> nodes(trial.whole("nodes"));
  for (NodeRef<Ftgc>& node : nodes) {
    node = make_node<Ftgc>();
    ftgc::on_death(node, [&actions] { ++actions; });
  }
  std::size_t reported = 0;
  trial.time(nodes.size(), [&] { reported = ftgc::shutdown().objects; });
  Trial::expect("actions run", actions, nodes.size());
  Trial::expect("objects reported", reported - others, nodes.size());
}

inline Suite control_workloads() {
  return {
      {.name = "collect_old_heap",
       .about = "Collect 1,000 garbage nodes beside a live tree, which may be frozen",
       .unit = "collection",
       .parameters = {size_parameter("live", 2e6, 1, 1e9, "Nodes in the live tree"),
                      whole_parameter("frozen", 0, 0, 1, "1 if the tree is frozen"),
                      collections_parameter(4)},
       .run = collect_old_heap},
      {.name = "collect_small",
       .about = "Make 100 cycles with finalizers, and collect them",
       .unit = "collection",
       .parameters = {size_parameter("collections", 2000, 1, 1e8, "Collections"),
                      whole_parameter("hooks", 0, 0, 1000, "Pairs of hooks, before and after")},
       .run = collect_small},
      {.name = "shutdown",
       .about = "Shut down a heap in which each node has a pending on_death action",
       .unit = "node",
       .parameters = {size_parameter("nodes", 2e5, 1, 1e8, "Nodes that survive")},
       .run = shut_down},
  };
}

}  // namespace bench
