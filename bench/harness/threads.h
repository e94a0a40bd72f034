// Timing work that several threads share.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <vector>

#include "bench/harness/laps.h"
#include "bench/harness/runtime.h"
#include "bench/harness/trial.h"

namespace bench {

// One thread's place among those of a trial.
struct Seat {
  std::size_t index;
  std::size_t count;
  Laps* laps = nullptr;  // set by the `time_` functions below

  // Call it after each of many equal steps of work, of some microseconds, for the stall figures.
  void lap() const { laps->lap(); }

  // This thread's part of `total`. The parts add up to it exactly.
  std::size_t share_of(std::size_t total) const {
    return total / count + (index < total % count ? 1 : 0);
  }

  // The parts of the threads before this one.
  std::size_t start_in(std::size_t total) const {
    return total / count * index + std::min(index, total % count);
  }
};

// Runs `body` on new threads that start together. Gives the period from first start to last end.
// If threads throw, it throws what the first of them did, once all have ended.
Period run_together(std::size_t threads, const std::function<void(Seat)>& body);

// Times `body` on each of the trial's threads, and gives the sum of what they return. The calling
// thread is not one of them, so they own nothing that it made.
template <Runtime R>
std::size_t time_threads(Trial& trial, std::size_t operations,
                         const std::function<std::size_t(Seat)>& body) {
  std::atomic<std::size_t> sum = 0;
  std::vector<Laps> laps(trial.threads());
  trial.record(operations, [&] {
    [[maybe_unused]] const typename R::Detached joining;
    return run_together(trial.threads(), [&](Seat seat) {
      seat.laps = &laps[seat.index];
      seat.laps->start();
      [[maybe_unused]] const typename R::Attached attached;
      sum += body(seat);
    });
  });
  for (const Laps& each : laps) trial.add_stalls(each.stalls());
  return sum;
}

// The same, except that a lone thread is the calling one, and so owns what that made.
template <Runtime R>
std::size_t time_owner_or_threads(Trial& trial, std::size_t operations,
                                  const std::function<std::size_t(Seat)>& body) {
  if (trial.threads() > 1) return time_threads<R>(trial, operations, body);
  std::size_t result = 0;
  Laps laps;
  trial.time(operations, [&] {
    laps.start();
    result = body({0, 1, &laps});
  });
  trial.add_stalls(laps.stalls());
  return result;
}

}  // namespace bench
