// Percentiles, and minimum mutator utilisation.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>

namespace bench {

// Which of so many sorted samples, counting from 1, is the least with `percent` at or below it.
std::size_t nearest_rank(double percent, std::size_t samples);

// A stretch of a timeline that starts at zero.
struct Interval {
  std::chrono::nanoseconds begin;
  std::chrono::nanoseconds end;
};

// The least share that `pauses` leave free of any stretch of length `window` within [0, total].
// They are in order and do not overlap, and `window` is at most `total`.
double minimum_utilisation(std::span<const Interval> pauses, std::chrono::nanoseconds total,
                           std::chrono::nanoseconds window);

}  // namespace bench
