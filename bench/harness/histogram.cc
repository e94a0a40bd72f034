#include "bench/harness/histogram.h"

#include <functional>

#include "bench/harness/statistics.h"

namespace bench {

void Histogram::merge(const Histogram& other) {
  std::ranges::transform(buckets_, other.buckets_, buckets_.begin(), std::plus());
  count_ += other.count_;
  longest_ = std::max(longest_, other.longest_);
}

Histogram Histogram::above(std::chrono::nanoseconds limit) const {
  Histogram tail;
  const std::size_t first = bucket_of(static_cast<std::uint64_t>(limit.count())) + 1;
  for (std::size_t bucket = first; bucket < buckets_.size(); ++bucket) {
    tail.buckets_[bucket] = buckets_[bucket];
    tail.count_ += buckets_[bucket];
  }
  if (tail.count_ > 0) tail.longest_ = longest_;
  return tail;
}

std::chrono::nanoseconds Histogram::percentile(double percent) const {
  if (count_ == 0) return {};
  const std::size_t rank = nearest_rank(percent, count_);
  std::size_t bucket = 0;
  for (std::size_t seen = buckets_[0]; seen < rank; seen += buckets_[bucket]) ++bucket;
  return std::min(longest_, std::chrono::nanoseconds(last_in(bucket)));
}

std::uint64_t Histogram::last_in(std::size_t bucket) {
  const std::size_t shift = std::max<std::size_t>(bucket >> precision, 1) - 1;
  return ((bucket - (shift << precision) + 1) << shift) - 1;
}

}  // namespace bench
