// Make nodes on one thread and drop them on another.
#pragma once

#include <vector>

#include "bench/harness/threads.h"
#include "bench/workloads/channel.h"

namespace bench {

// The threads work in pairs, each a producer and a consumer.
template <Runtime R>
void hand_off(Trial& trial) {
  std::vector<Channel<R>> channels(trial.threads() / 2);

  const std::size_t arrived = time_threads<R>(trial, trial.size(), [&](Seat seat) {
    const Seat pair{seat.index / 2, seat.count / 2};
    const std::size_t nodes = pair.share_of(trial.size());
    std::size_t whole = 0;
    if (seat.index % 2 == 0) {
      channels[pair.index].send(nodes, [] { return make_node<R>(); });
    } else {
      channels[pair.index].receive(nodes, [&](const NodeRef<R>& node) {
        if (node.get() && !node->left.get()) ++whole;
      });
    }
    return whole;
  });

  Trial::expect("nodes that arrived", arrived, trial.size());
  // A runtime may leave the last few to its collector, when their producer has gone.
  if constexpr (Collecting<R>) R::collect();
  trial.expect_live_objects(0);
}

}  // namespace bench
