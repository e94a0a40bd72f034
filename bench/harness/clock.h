// Wall-clock time.
#pragma once

#include <chrono>

namespace bench {

using Clock = std::chrono::steady_clock;

Clock::duration time_of(const auto& work) {
  const auto start = Clock::now();
  work();
  return Clock::now() - start;
}

inline double nanoseconds(std::chrono::duration<double, std::nano> span) { return span.count(); }

}  // namespace bench
