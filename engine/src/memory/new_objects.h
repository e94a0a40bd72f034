#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>

#include <ftgc/detail/context.h>
#include <ftgc/detail/relaxed.h>
#include <ftgc/detail/type.h>

namespace ftgc::detail {

// Whether some trigger needs the count. Each thread follows at its next poll.
inline constinit Relaxed<bool> objects_are_counted;

// One thread's share of the traced objects made less those freed since the last collection. Threads
// pool their shares in batches, so the total is exact on one thread and cheap on many.
class NewObjects {
 public:
  void add(const Type& type, int64_t change) noexcept {
    if (!self.counts_objects() || type.trace == nullptr) [[likely]] {
      return;
    }
    unpooled_ += std::max(change, -total());
    if (std::abs(unpooled_) < batch) return;
    pool.fetch_add(unpooled_, std::memory_order_relaxed);
    unpooled_ = 0;
  }

  // As this thread sees it.
  int64_t total() const noexcept { return std::max<int64_t>(pooled() + unpooled_, 0); }

  int64_t unpooled() const noexcept { return unpooled_; }
  static int64_t pooled() noexcept { return pool.load(std::memory_order_relaxed); }

  // In a pause, for every thread.
  void reset() noexcept {
    unpooled_ = 0;
    pool.store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr int64_t batch = 64;
  alignas(64) static inline constinit std::atomic<int64_t> pool = 0;

  Relaxed<int64_t> unpooled_;
};

}  // namespace ftgc::detail
