// Stalls as a thread's own clock sees them.
#pragma once

#include <utility>

#include "bench/harness/clock.h"
#include "bench/harness/histogram.h"

namespace bench {

// The gaps between equal steps of work. They show whatever holds the thread up, and not only what a
// collector admits to: a wait for a lock, a long chain of deaths, a lazy sweep.
class alignas(64) Laps {
 public:
  void start(Clock::time_point now = Clock::now()) { last_ = now; }

  void lap(Clock::time_point now = Clock::now()) { gaps_.record(now - std::exchange(last_, now)); }

  // The steps that took over four times the median. Were every step counted, shorter steps would
  // improve every percentile.
  Histogram stalls() const { return gaps_.above(4 * gaps_.percentile(50)); }

 private:
  Clock::time_point last_ = Clock::now();
  Histogram gaps_;
};

}  // namespace bench
