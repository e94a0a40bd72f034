#pragma once

#include <ftgc/detail/local_count.h>
#include <ftgc/detail/schemes/slow_paths.h>
#include <ftgc/detail/shared_count.h>

namespace ftgc::detail {

// Biased counting (Choi, Shull and Torrellas, 2018): the thread that made an object counts with
// plain stores, and every other thread counts atomically in the shared word.
struct Scheme : LocalCounting, SlowPaths {
  static constexpr bool one_thread_at_a_time = false;

  FTGC_INLINE static bool try_retain_published_fast(Header* object) noexcept {
    // Only its owner can end a published object that has one, so a match means that it lives.
    return try_increment_local(object, object->local().load(std::memory_order_relaxed)) ||
           try_increment_published(object);
  }
};

}  // namespace ftgc::detail
