#pragma once

#include <cstdint>

#include <ftgc/detail/build.h>

// What limits scaling, counted rather than timed, so that it shows on any number of cores.
namespace ftgc {

// True for a program that links ftgc::biased_instrumented or ftgc::atomic_instrumented.
inline constexpr bool instrumented = FTGC_INSTRUMENTED;

struct Counters {
  // Atomic read-modify-writes of headers, of the engine's locks and of other threads' pages.
  uint64_t shared_writes = 0;

  // Times that a thread found one of those locks, a Lock or a Mutex taken.
  uint64_t lock_waits = 0;
};

// Totals for the process. They stay zero unless the build is instrumented.
Counters counters() noexcept;

}  // namespace ftgc
