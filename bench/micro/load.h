// Load from an atomic reference and drop the result.
#pragma once

#include "bench/harness/threads.h"
#include "bench/micro/repeat.h"

namespace bench {

template <Publishing R>
void atomic_load(Trial& trial) {
  const typename R::AtomicRef shared(make_node<R>());
  const std::size_t loads = time_owner_or_threads<R>(trial, trial.size(), [&](Seat seat) {
    return acquire_and_drop<R>(seat.share_of(trial.size()), [&] { return shared.load(); });
  });
  Trial::expect("loads", loads, trial.size());
}

}  // namespace bench
