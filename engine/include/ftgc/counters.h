#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include <ftgc/detail/build.h>

// What limits scaling, counted rather than timed, so that it shows on any number of cores.
namespace ftgc {

// True for a program that links ftgc::biased_instrumented or ftgc::atomic_instrumented.
inline constexpr bool instrumented = FTGC_INSTRUMENTED;

// Times, by powers of two.
struct Histogram {
  // The first holds zero, and each later one the times above the limit of the one before.
  std::array<uint64_t, 64> buckets = {};

  // The longest time that a bucket holds.
  static constexpr std::chrono::nanoseconds limit(size_t bucket) noexcept {
    return std::chrono::nanoseconds((uint64_t{1} << bucket) - 1);
  }

  uint64_t count() const noexcept;

  // The least limit that covers this share of the times, from 0 to 1. Zero if there are none.
  std::chrono::nanoseconds quantile(double share) const noexcept;

  bool operator==(const Histogram&) const = default;
};

struct Counters {
  // Each copy, upgrade or drop of a reference is in exactly one of these six.
  uint64_t local = 0;       // by the owner, on its plain count
  uint64_t shared = 0;      // on the atomic count
  uint64_t immortal = 0;    // counted nowhere
  uint64_t deferred = 0;    // on the thread's private count
  uint64_t queued = 0;      // a drop that had to be passed to the owner
  uint64_t handed_off = 0;  // a drop of the only reference, by a thread that is not its owner

  // Objects that lost their owner, so that all threads count them atomically.
  uint64_t merged = 0;

  // Atomic read-modify-writes of headers, of the engine's locks and of other threads' pages.
  uint64_t shared_writes = 0;

  // Times that a thread found one of those locks, a Lock or a Mutex taken.
  uint64_t lock_waits = 0;

  // Each has an entry for every object destroyed. The delay runs from the last drop of a reference
  // to the object, and is zero if it died within that drop.
  Histogram death_delays = {};
  Histogram lifetimes = {};

  uint64_t operations() const noexcept {
    return local + shared + immortal + deferred + queued + handed_off;
  }

  // What has happened since an earlier reading.
  Counters operator-(const Counters& earlier) const noexcept;

  bool operator==(const Counters&) const = default;
};

// Totals for the process. They stay zero unless the build is instrumented.
Counters counters() noexcept;

}  // namespace ftgc
