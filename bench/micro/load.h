// Load from an atomic reference and drop the result.
#pragma once

#include "bench/micro/repeat.h"
#include "bench/workloads/node.h"

namespace bench {

template <Runtime R>
struct AtomicLoad {
  static Workload describe() {
    return repeated("atomic_load",
                    "Load from one atomic reference, and drop the result; a lone thread owns it",
                    "load", 5e6, run);
  }

  static void run(Trial& trial) {
    const std::size_t operations = trial.whole("operations");
    const AtomicRef<R, Node<R>> shared(make_node<R>());
    const std::size_t loads = time_owner_or_threads<R>(trial, operations, [&](Seat seat) {
      return acquire_and_drop<R>(seat.share_of(operations), [&] { return shared.load(); });
    });
    Trial::expect("loads", loads, operations);
    trial.expect_live_objects(1);
  }
};

}  // namespace bench
