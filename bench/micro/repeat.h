// The loop around a single operation.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "bench/harness/runtime.h"

namespace bench {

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

// The object escapes and all memory may change here, so the compiler can neither cancel an
// acquisition against its drop nor move either out of a loop.
inline void escape(const void* object) {
  benchmark::DoNotOptimize(std::as_const(object));
  benchmark::ClobberMemory();
}

// Takes a reference from `acquire` and drops it, so many times. Gives how many were not null.
template <Runtime R>
std::size_t acquire_and_drop(std::size_t times, auto acquire) {
  return sum_batches<R>(times, [&](std::size_t first, std::size_t last) {
    std::size_t acquired = 0;
    for (std::size_t i = first; i < last; ++i) {
      const NodeRef<R> ref = acquire();
      escape(ref.get());
      if (ref.get()) ++acquired;
    }
    return acquired;
  });
}

}  // namespace bench
