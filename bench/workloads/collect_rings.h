// Time full collections of a heap in which everything is cyclic garbage.
#pragma once

#include "bench/workloads/collect_live.h"

namespace bench {

// Only a runtime that can show that the nodes were freed takes part. A collector that sweeps lazily
// would be timed doing nothing.
template <class R>
concept Freeing = Collecting<R> && Enumerating<R>;

inline constexpr std::size_t nodes_in_ring = 21;

template <Freeing R>
void collect_rings(Trial& trial, std::size_t rings) {
  [[maybe_unused]] const typename R::NoCollect only_by_hand;
  for (std::size_t left = trial.whole("collections"); left > 0; --left) {
    for (std::size_t ring = 0; ring < rings; ++ring) abandon_ring<R>(nodes_in_ring);
    trial.expect_live_objects(rings * nodes_in_ring);
    trial.time(rings * nodes_in_ring, [] { R::collect(); });
    trial.expect_live_objects(0);
  }
}

template <Freeing R>
struct CollectRings {
  static Workload describe() {
    return {.name = "collect_rings",
            .about = "Full collections that free a large heap of doubly linked rings of 21",
            .unit = "node",
            .parameters = {size_parameter("nodes", 3e6, nodes_in_ring, 1e9,
                                          "Nodes to free each time, rounded down to whole rings"),
                           collections_parameter(2)},
            .run = run};
  }

  static void run(Trial& trial) { collect_rings<R>(trial, trial.whole("nodes") / nodes_in_ring); }
};

// So small that the fixed cost of a collection shows.
template <Freeing R>
struct GcCollect {
  static Workload describe() {
    return {
        .name = "gc_collect",
        .about = "pyperformance's gc_collect: collections that each free a few rings of 21",
        .unit = "node",
        .parameters = {whole_parameter("rings", 100, 1, 1e7, "Rings; the standard run has 100"),
                       size_parameter("collections", 1000, 1, 1e6, "Collections that are timed")},
        .run = run};
  }

  static void run(Trial& trial) { collect_rings<R>(trial, trial.whole("rings")); }
};

}  // namespace bench
