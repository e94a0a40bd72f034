#pragma once

#include <ftgc/detail/local_count.h>
#include <ftgc/detail/schemes/slow_paths.h>
#include <ftgc/detail/shared_count.h>

namespace ftgc::detail {

// One atomic count: every object is born merged.
struct Scheme : SlowPaths {
  static constexpr bool one_thread_at_a_time = false;

  static constexpr uint32_t fresh_shared = shared_one | flag::merged | flag::touched;
  static uint32_t fresh_local() noexcept { return tag::ownerless; }

  FTGC_INLINE static bool try_retain_fast(Header* object) noexcept {
    const uint32_t local = object->local().load(std::memory_order_relaxed);
    if (local != tag::ownerless) return try_count_privately(local, +1);
    return self.attached() &&
           try_increment_shared(object, object->shared().load(std::memory_order_relaxed));
  }

  FTGC_INLINE static bool try_retain_published_fast(Header* object) noexcept {
    return try_increment_published(object);
  }

  FTGC_INLINE static bool try_release_fast(Header* object) noexcept {
    const uint32_t local = object->local().load(std::memory_order_relaxed);
    if (local != tag::ownerless) return try_count_privately(local, -1);
    if (!self.attached()) [[unlikely]] {
      return false;
    }
    // The only reference to an unpublished object needs no atomic write. Acquire: as in
    // try_release_merged.
    const uint32_t shared = object->shared().load(std::memory_order_acquire);
    if (ageless(shared) != (fresh_shared | flag::live)) return try_release_merged(object, shared);
    note_operation(&Counters::handed_off);
    drop_plain(object);
    return true;
  }
};

}  // namespace ftgc::detail
