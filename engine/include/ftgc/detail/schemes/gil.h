#pragma once

#include <ftgc/detail/local_count.h>
#include <ftgc/detail/schemes/slow_paths.h>

namespace ftgc::detail {

// One plain count. All threads share a tag, so whoever holds the lock owns every object.
struct Scheme : LocalCounting, SlowPaths {
  static constexpr bool one_thread_at_a_time = true;

  // Nothing can die between the load and the increment.
  FTGC_INLINE static bool try_retain_published_fast(Header* object) noexcept {
    return try_retain_fast(object);
  }
};

}  // namespace ftgc::detail
