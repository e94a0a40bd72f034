#include "bench/harness/threads.h"

#include <algorithm>
#include <latch>
#include <thread>
#include <vector>

namespace bench {

Clock::duration run_together(std::size_t threads, const std::function<void(Seat)>& body) {
  std::vector<Clock::time_point> starts(threads);
  std::vector<Clock::time_point> finishes(threads);
  std::latch ready(static_cast<std::ptrdiff_t>(threads));

  std::vector<std::thread> team;
  team.reserve(threads);
  for (std::size_t index = 0; index < threads; ++index) {
    team.emplace_back([&, index] {
      ready.arrive_and_wait();
      starts[index] = Clock::now();
      body({index, threads});
      finishes[index] = Clock::now();
    });
  }
  for (std::thread& thread : team) thread.join();
  return std::ranges::max(finishes) - std::ranges::min(starts);
}

}  // namespace bench
