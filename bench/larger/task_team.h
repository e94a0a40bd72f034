// Runs a oneTBB algorithm on the trial's own threads.
#pragma once

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "bench/harness/threads.h"

namespace bench::larger {

// oneTBB's own workers would have to make themselves known to the runtime for each task, which in
// CPython means a new thread state. These threads do so once, and may outnumber the cores.
// `algorithm` is called detached, and its tasks must attach.
template <Runtime R>
void time_tasks(Trial& trial, std::size_t operations, const std::function<void()>& algorithm) {
  const auto threads = static_cast<unsigned>(trial.threads());
  tbb::task_arena arena(static_cast<int>(threads), threads);

  // A thread that waits for a group takes others' tasks, and an unrun task keeps it waiting.
  std::vector<tbb::task_group> helpers(threads - 1);
  std::vector<tbb::task_handle> unrun;
  unrun.reserve(helpers.size());
  for (tbb::task_group& helper : helpers) unrun.push_back(helper.defer([] {}));

  time_threads<R>(trial, operations, [&](Seat seat) {
    [[maybe_unused]] const typename R::Detached scheduling;
    if (seat.index == 0) {
      const auto dropped_at_the_end = std::move(unrun);
      arena.execute(algorithm);
    } else {
      arena.execute([&] { helpers[seat.index - 1].wait(); });
    }
    return 0;
  });
}

}  // namespace bench::larger
