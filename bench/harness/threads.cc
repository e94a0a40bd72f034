#include "bench/harness/threads.h"

#include <algorithm>
#include <future>
#include <latch>
#include <vector>

namespace bench {

Period run_together(std::size_t threads, const std::function<void(Seat)>& body) {
  std::latch ready(static_cast<std::ptrdiff_t>(threads));
  std::atomic<bool> called_off = false;
  std::vector<std::future<Period>> team;
  team.reserve(threads);
  try {
    while (team.size() < threads) {
      team.push_back(std::async(std::launch::async, [&, seat = Seat{team.size(), threads}] {
        ready.arrive_and_wait();
        return called_off ? Period() : period_of([&] { body(seat); });
      }));
    }
  } catch (...) {  // The system has no more threads, and those that began wait for the rest.
    called_off = true;
    ready.count_down(static_cast<std::ptrdiff_t>(threads - team.size()));
    throw;
  }

  Period whole{Clock::time_point::max(), Clock::time_point::min()};
  for (std::future<Period>& member : team) {
    const Period own = member.get();
    whole = {std::min(whole.begin, own.begin), std::max(whole.end, own.end)};
  }
  return whole;
}

}  // namespace bench
