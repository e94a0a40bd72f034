// A oneTBB loop over managed objects.
#pragma once

#include <ftgc/tbb.h>

#include "bench/harness/trial.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

// An operation gives one element of a list a new child, and abandons a cycle, so that automatic
// collections meet the loop's tasks.
inline void parallel_for(Trial& trial) {
  namespace tbb = ftgc::tbb;
  auto list = ftgc::make<ftgc::List<Ftgc::Node>>();
  for (std::size_t i = 0; i < trial.size(); ++i) list->push_back(Ftgc::make());

  const auto visit = [&](std::size_t index) {
    list->get(index)->left = Ftgc::make();
    const auto cycle = Ftgc::make();
    cycle->left = cycle;
  };
  tbb::task_arena arena(static_cast<int>(trial.threads()));
  trial.time(trial.size(), [&] {
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, trial.size(), visit); });
  });

  ftgc::collect();
  trial.expect_live_objects(2 * trial.size() + 1);
  list = nullptr;
  ftgc::collect();
  trial.expect_live_objects(0);
}

}  // namespace bench
