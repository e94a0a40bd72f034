// Any number of durations in 30 KiB, so that recording them does not show in peak memory.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench {

// For one thread at a time. Give each its own, on its stack, and merge them afterwards.
class Histogram {
 public:
  void record(std::chrono::nanoseconds duration) {
    duration = std::max(duration, {});
    ++buckets_[bucket_of(static_cast<std::uint64_t>(duration.count()))];
    ++count_;
    longest_ = std::max(longest_, duration);
  }

  void merge(const Histogram& other);

  std::size_t count() const { return count_; }
  std::chrono::nanoseconds longest() const { return longest_; }

  // Those that are longer than `limit`, less any that share its bucket.
  Histogram above(std::chrono::nanoseconds limit) const;

  // The nearest-rank percentile, or at most 1/64 more. Zero if nothing was recorded.
  std::chrono::nanoseconds percentile(double percent) const;

 private:
  // Each doubling is cut into 2^precision buckets.
  static constexpr int precision = 6;

  static constexpr std::size_t bucket_of(std::uint64_t nanoseconds) {
    const std::size_t shift = std::bit_width(nanoseconds >> (precision + 1));
    return (shift << precision) + (nanoseconds >> shift);
  }
  static std::uint64_t last_in(std::size_t bucket);

  std::vector<std::size_t> buckets_ = std::vector<std::size_t>(bucket_of(INT64_MAX) + 1);
  std::size_t count_ = 0;
  std::chrono::nanoseconds longest_{};
};

}  // namespace bench
