// Make a node and drop it.
#pragma once

#include "bench/harness/threads.h"
#include "bench/micro/repeat.h"

namespace bench {

template <Runtime R>
void make_and_drop(Trial& trial) {
  const std::size_t made = time_threads<R>(trial, trial.size(), [&](Seat seat) {
    // Without it each drop would empty a page, which is the rare case in a running program.
    [[maybe_unused]] const auto neighbour = make_node<R>();
    return acquire_and_drop<R>(seat.share_of(trial.size()), [] { return make_node<R>(); });
  });
  Trial::expect("nodes made", made, trial.size());
  trial.expect_live_objects(0);
}

}  // namespace bench
