#pragma once

#include <ftgc/detail/local_count.h>

namespace ftgc::detail {

// One plain count. All threads share a tag, so whoever holds the lock owns every object.
struct Scheme : LocalCounting {
  static constexpr bool one_thread_at_a_time = true;

  // Nothing can die between the load and the increment.
  FTGC_INLINE static bool try_retain_published_fast(Header* object) noexcept {
    return try_retain_fast(object);
  }

  static void retain_slow(Header* object) noexcept;
  static void release_slow(Header* object) noexcept;
  static bool try_retain_published(Header* object) noexcept;
  static void disown(Header* object) noexcept;
  static void pin(Header* object) noexcept;
  static void unpin(Header* object) noexcept;
};

}  // namespace ftgc::detail
