// The loop around a single operation.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "bench/harness/escape.h"
#include "bench/harness/threads.h"
#include "bench/harness/workload.h"

namespace bench {

inline Parameter operations_parameter(double standard) {
  return size_parameter("operations", standard, 1, 1e12, "Operations, shared among the threads");
}

// A workload whose one parameter is how often it does its one operation.
inline Workload repeated(std::string_view name, std::string_view about, std::string_view unit,
                         double operations, void (*run)(Trial&)) {
  return {.name = name,
          .about = about,
          .unit = unit,
          .threads = Threads::any,
          .parameters = {operations_parameter(operations)},
          .run = run};
}

// Adds up `batch(first, last)` over pieces of [0, times), with a safepoint after each.
template <Runtime R>
std::size_t sum_batches(std::size_t times, auto batch) {
  constexpr std::size_t between_safepoints = 1024;
  std::size_t sum = 0;
  for (std::size_t first = 0; first < times; first += between_safepoints) {
    sum += batch(first, std::min(times, first + between_safepoints));
    R::safepoint();
  }
  return sum;
}

// Takes a reference from `acquire` and drops it, so many times. Gives how many were not null.
template <Runtime R>
std::size_t acquire_and_drop(std::size_t times, auto acquire) {
  return sum_batches<R>(times, [&](std::size_t first, std::size_t last) {
    std::size_t acquired = 0;
    for (std::size_t i = first; i < last; ++i) {
      const auto ref = acquire();
      escape(ref.get());
      if (ref) ++acquired;
    }
    return acquired;
  });
}

// Shares the trial's operations out among its threads. `body(times)` gives how many succeeded.
template <Runtime R>
void time_operations(Trial& trial, auto body) {
  const std::size_t operations = trial.whole("operations");
  const std::size_t succeeded = time_threads<R>(
      trial, operations, [&](Seat seat) { return body(seat.share_of(operations)); });
  Trial::expect("operations that succeeded", succeeded, operations);
}

}  // namespace bench
