// Freezing, hooks, the finalizer thread and shutdown.
#pragma once

#include <atomic>

#include "bench/harness/trial.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/collect_rings.h"
#include "bench/workloads/tree.h"

namespace bench {

// Collects a little garbage beside a large live tree. An operation is one whole collection.
template <bool frozen>
void collect_old_heap(Trial& trial) {
  constexpr int collections = 4;
  constexpr std::size_t garbage = 1'000;
  const ftgc::NoCollect only_by_hand;
  const std::size_t depth = tree_depth(trial.size());
  const auto tree = build_tree<Ftgc>(depth);
  ftgc::collect();

  if (frozen) ftgc::freeze();
  for (int i = 0; i < collections; ++i) {
    abandon_ring<Ftgc>(garbage);
    trial.time(1, Ftgc::collect);
    trial.expect_live_objects(tree_size(depth));
  }
  if (frozen) ftgc::unfreeze();
}

struct Finalizable : ftgc::Object {
  void trace(ftgc::Tracer& visit) { visit(self); }
  static void finalize() { finalized.fetch_add(1, std::memory_order_relaxed); }

  static inline std::atomic<std::size_t> finalized = 0;
  ftgc::Ref<Finalizable> self;
};

// An operation makes a few cycles with finalizers and collects them, so fixed costs dominate.
inline void collect_small(Trial& trial) {
  constexpr std::size_t cycles = 100;
  Finalizable::finalized = 0;
  trial.time(trial.size(), [&] {
    for (std::size_t collection = 0; collection < trial.size(); ++collection) {
      for (std::size_t i = 0; i < cycles; ++i) {
        const auto object = ftgc::make<Finalizable>();
        object->self = object;
      }
      ftgc::collect();
    }
  });
  Trial::expect("finalizers run", Finalizable::finalized, cycles * trial.size());
  trial.expect_live_objects(0);
}

inline void collect_small_with_hooks(Trial& trial) {
  std::size_t begun = 0;
  std::size_t collected = 0;
  const ftgc::Hook before = ftgc::before_collection([&] { ++begun; });
  const ftgc::Hook after =
      ftgc::after_collection([&](const ftgc::Collection& done) { collected += done.collected; });
  const std::size_t collections_before = ftgc::stats().collections;
  collect_small(trial);
  Trial::expect("calls of the first hook", begun, ftgc::stats().collections - collections_before);
  Trial::expect("objects that the second hook saw", collected, Finalizable::finalized);
}

inline void collect_small_on_finalizer_thread(Trial& trial) {
  const ftgc::Options before = ftgc::options();
  ftgc::configure({.finalizer_thread = true});
  collect_small(trial);
  ftgc::configure({.finalizer_thread = before.finalizer_thread});
}

// An operation is one surviving node: its pending action is run, and the report counts it.
inline void shut_down(Trial& trial) {
  const std::size_t others = ftgc::shutdown().objects;
  std::size_t actions = 0;
  Ftgc::Vector nodes(trial.size());
  for (Ftgc::Ref& node : nodes) {
    node = Ftgc::make();
    ftgc::on_death(node, [&actions] { ++actions; });
  }
  std::size_t reported = 0;
  trial.time(trial.size(), [&] { reported = ftgc::shutdown().objects; });
  Trial::expect("actions run", actions, trial.size());
  Trial::expect("objects reported", reported - others, trial.size());
}

}  // namespace bench
