// Upgrade a weak reference and drop the result.
#pragma once

#include "bench/harness/threads.h"
#include "bench/micro/repeat.h"

namespace bench {

// Each thread watches a node of its own.
template <Watching R>
void weak_owned(Trial& trial) {
  const std::size_t upgrades = time_threads<R>(trial, trial.size(), [&](Seat seat) {
    const auto node = R::make_weak_target();
    const typename R::Weak weak(node);
    return acquire_and_drop<R>(seat.share_of(trial.size()), [&] { return weak.lock(); });
  });
  Trial::expect("upgrades", upgrades, trial.size());
  trial.expect_live_objects(0);
}

// All threads upgrade one weak reference, to a node that none of them made.
template <Watching R>
void weak_shared(Trial& trial) {
  auto node = R::make_weak_target();
  const typename R::Weak weak(node);
  const std::size_t upgrades = time_threads<R>(trial, trial.size(), [&](Seat seat) {
    return acquire_and_drop<R>(seat.share_of(trial.size()), [&] { return weak.lock(); });
  });
  Trial::expect("upgrades", upgrades, trial.size());
  node = {};
  Trial::expect("upgrades after death", weak.lock().get() ? 1 : 0, 0);
}

}  // namespace bench
