// Make and drop small cycles over a live heap, leaving them to automatic collection.
#pragma once

#include <algorithm>
#include <utility>

#include "bench/harness/escape.h"
#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/workloads/graph.h"
#include "bench/workloads/tree.h"

namespace bench {

template <Collecting R>
struct ShortCycles {
  static constexpr std::size_t nodes_in_lap = 1024;

  static Workload describe() {
    return {.name = "short_cycles",
            .about = "Make and drop small cycles beside a live tree; collection is automatic",
            .unit = "node",
            .threads = Threads::any,
            .parameters = {size_parameter("nodes", 8e6, 1, 1e12,
                                          "Nodes in all the cycles, rounded up to whole cycles"),
                           size_parameter("live", 1e6, 1, 1e9, "Nodes in the live tree"),
                           whole_parameter("ring", 2, 1, 1e8, "Nodes in one cycle")},
            .run = run};
  }

  // Gives the length that the cycle turned out to have.
  static std::size_t abandon_cycle(std::size_t length) {
    const auto first = make_node<R>();
    auto last = first;
    for (std::size_t i = 1; i < length; ++i) last = make_node<R>(std::move(last), {});
    first->left = std::move(last);
    escape(first.get());
    return ring_length(first.get());
  }

  static void run(Trial& trial) {
    const std::size_t ring = trial.whole("ring");
    const std::size_t live = trial.whole("live");
    const std::size_t cycles = (trial.whole("nodes") + ring - 1) / ring;
    const std::size_t cycles_in_lap = std::max<std::size_t>(1, nodes_in_lap / ring);
    const Root<R, Node<R>> tree(build_sized_tree<R>(live));

    const std::size_t linked = time_threads<R>(trial, cycles * ring, [&](Seat seat) {
      std::size_t count = 0;
      for (std::size_t left = seat.share_of(cycles); left > 0; seat.lap()) {
        const std::size_t end = left - std::min(left, cycles_in_lap);
        for (; left > end; --left) count += abandon_cycle(ring);
      }
      return count;
    });

    Trial::expect("nodes in closed cycles", linked, cycles * ring);
    R::collect();
    Trial::expect("nodes of the live tree", count_nodes(tree.get()), live);
    trial.expect_live_objects(live);
  }
};

}  // namespace bench
