// Wall-clock and processor time.
#pragma once

#include <chrono>

namespace bench {

using Clock = std::chrono::steady_clock;

struct Period {
  Clock::duration length() const { return end - begin; }

  Clock::time_point begin;
  Clock::time_point end;
};

Period period_of(const auto& work) {
  const auto begin = Clock::now();
  work();
  return {begin, Clock::now()};
}

Clock::duration time_of(const auto& work) { return period_of(work).length(); }

// Of all this process's threads, past and present, in user and kernel mode.
std::chrono::nanoseconds processor_time();

inline double nanoseconds(std::chrono::duration<double, std::nano> span) { return span.count(); }
inline double microseconds(std::chrono::duration<double, std::micro> span) { return span.count(); }
inline double milliseconds(std::chrono::duration<double, std::milli> span) { return span.count(); }
inline double seconds(std::chrono::duration<double> span) { return span.count(); }

}  // namespace bench
