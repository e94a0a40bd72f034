// A oneTBB loop over managed objects.
#pragma once

#include <ftgc/tbb.h>

#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/node.h"

namespace bench {

// The cycles are there so that automatic collections meet the loop's tasks.
struct ParallelFor {
  static Workload describe() {
    return {.name = "parallel_for",
            .about = "ftgc::tbb::parallel_for: give each element a child, and abandon a cycle",
            .unit = "element",
            .threads = Threads::any,
            .parameters = {size_parameter("elements", 1e6, 1, 1e8, "Elements in the list")},
            .run = run};
  }

  static void run(Trial& trial) {
    namespace tbb = ftgc::tbb;
    const std::size_t elements = trial.whole("elements");
    auto list = ftgc::make<ftgc::List<Node<Ftgc>>>();
    for (std::size_t i = 0; i < elements; ++i) list->push_back(make_node<Ftgc>());

    const auto visit = [&](std::size_t index) {
      list->get(index)->left = make_node<Ftgc>();
      const auto cycle = make_node<Ftgc>();
      cycle->left = cycle;
    };
    tbb::task_arena arena(static_cast<int>(trial.threads()));
    trial.time(elements,
               [&] { arena.execute([&] { tbb::parallel_for(std::size_t{0}, elements, visit); }); });

    ftgc::collect();
    trial.expect_live_objects(2 * elements + 1);
    list = nullptr;
    ftgc::collect();
    trial.expect_live_objects(0);
  }
};

}  // namespace bench
