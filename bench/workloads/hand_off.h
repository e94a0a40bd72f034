// Make nodes on one thread and drop them on another.
#pragma once

#include <vector>

#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/workloads/channel.h"

namespace bench {

template <Runtime R>
struct HandOff {
  static Workload describe() {
    return {.name = "hand_off",
            .about = "Make nodes on one thread of each pair, and drop them on the other",
            .unit = "node",
            .threads = Threads::pairs,
            .parameters = {size_parameter("nodes", 6e6, 1, 1e12, "Nodes, shared among the pairs")},
            .run = run};
  }

  static void run(Trial& trial) {
    const std::size_t nodes = trial.whole("nodes");
    std::vector<Channel<R>> channels(trial.threads() / 2);

    const std::size_t arrived = time_threads<R>(trial, nodes, [&](Seat seat) {
      const Seat pair{seat.index / 2, seat.count / 2};
      std::size_t whole = 0;
      if (seat.index % 2 == 0) {
        channels[pair.index].send(pair.share_of(nodes), [] { return make_node<R>(); });
      } else {
        channels[pair.index].receive(pair.share_of(nodes), [&](const NodeRef<R>& node) {
          if (node && !node->left) ++whole;
        });
      }
      return whole;
    });

    Trial::expect("nodes that arrived", arrived, nodes);
    // A runtime may leave the last few to its collector, when their producer has gone.
    if constexpr (Collecting<R>) R::collect();
    trial.expect_live_objects(0);
  }
};

}  // namespace bench
