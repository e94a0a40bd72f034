#pragma once

#include <chrono>
#include <cstddef>

#include <ftgc/detail/relaxed.h>

namespace ftgc::detail {

using Clock = std::chrono::steady_clock;

// The options in force, in a form that any layer can read without a lock. See ftgc/options.h.
struct Settings {
  Relaxed<size_t> heap_limit = 0;
  Relaxed<unsigned> collector_threads = 0;
  Relaxed<size_t> min_growth = size_t{4} << 20;
  Relaxed<unsigned> growth_percent = 100;
  Relaxed<std::chrono::microseconds> switch_interval = {std::chrono::milliseconds(5)};
  Relaxed<std::chrono::microseconds> stall_timeout = {std::chrono::seconds(10)};
  Relaxed<bool> finalizer_thread = false;
  Relaxed<bool> huge_pages = true;  // the policy's choice
  Relaxed<bool> log = false;
};

inline constinit Settings settings;

inline constexpr unsigned max_collector_threads = 64;

inline Clock::duration switch_interval() {
  return std::chrono::microseconds(settings.switch_interval);
}
inline Clock::duration stall_timeout() { return std::chrono::microseconds(settings.stall_timeout); }

// How long a thread may hold everyone up before it is named on stderr.
inline Clock::duration complain_after() { return stall_timeout() / 10; }

}  // namespace ftgc::detail
