// The loop around a single operation.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>

#include "bench/harness/runtime.h"

namespace bench {

// Takes a reference from `acquire` and drops it, so many times. Gives how many were not null.
template <Runtime R>
std::size_t acquire_and_drop(std::size_t times, auto acquire) {
  constexpr std::size_t between_safepoints = 1024;
  std::size_t acquired = 0;
  while (times > 0) {
    const std::size_t batch = std::min(times, between_safepoints);
    for (std::size_t i = 0; i < batch; ++i) {
      const typename R::Ref ref = acquire();
      // The node escapes and all memory may change here, so the compiler can neither cancel the
      // acquisition against the drop nor move either out of the loop.
      benchmark::DoNotOptimize(ref.get());
      benchmark::ClobberMemory();
      if (ref.get()) ++acquired;
    }
    times -= batch;
    R::safepoint();
  }
  return acquired;
}

}  // namespace bench
