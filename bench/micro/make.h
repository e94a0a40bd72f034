// Make a node and drop it.
#pragma once

#include "bench/micro/repeat.h"
#include "bench/workloads/node.h"

namespace bench {

template <Runtime R>
struct MakeAndDrop {
  static Workload describe() {
    return repeated("make_and_drop", "Make a node and drop it", "node", 15e6, run);
  }

  static void run(Trial& trial) {
    time_operations<R>(trial, [](std::size_t times) {
      // Without it each drop would empty a page, which is the rare case in a running program.
      [[maybe_unused]] const auto neighbour = make_node<R>();
      return acquire_and_drop<R>(times, [] { return make_node<R>(); });
    });
    trial.expect_live_objects(0);
  }
};

}  // namespace bench
