#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/detail/context.h>
#include <ftgc/detail/header.h>
#include <ftgc/detail/page.h>

// The plain count. Subtracting the thread's tag from the local word leaves the count if the thread
// owns the object, and a huge number otherwise, so one compare checks ownership and range.
namespace ftgc::detail {

FTGC_INLINE bool try_increment_local(Header* object, uint32_t local) noexcept {
  if (local - self.tag >= local_limit) [[unlikely]] {
    return false;
  }
  note_operation(&Counters::local);
  object->local().store(local + 1, std::memory_order_relaxed);
  return true;
}

// The death may let a collection trace the object whose field was just emptied, so the compiler
// must not drop that store as dead, even if the field's lifetime is about to end.
FTGC_INLINE void keep_earlier_stores() noexcept {
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

FTGC_INLINE void drop_plain(Header* object) noexcept {
  keep_earlier_stores();
  type_at(object).drop(object);
}

// For the objects whose copies write nothing shared: immortal and deferred ones.
FTGC_INLINE bool try_count_privately(uint32_t local, int change) noexcept {
  if (local == self.uncounted) {
    note_operation(&Counters::immortal);
    return true;
  }
  const uint32_t index = local - tag::first_deferred;
  if (index >= self.open_deferred) return false;
  note_operation(&Counters::deferred);
  self.deferred_counts[index] += change;
  return true;
}

// The part of a scheme that gives each new object an owner with a plain count.
struct LocalCounting {
  static constexpr uint32_t fresh_shared = 0;
  FTGC_INLINE static uint32_t fresh_local() noexcept { return self.tag + 1; }

  FTGC_INLINE static bool try_retain_fast(Header* object) noexcept {
    const uint32_t local = object->local().load(std::memory_order_relaxed);
    return try_increment_local(object, local) || try_count_privately(local, +1);
  }

  FTGC_INLINE static bool try_release_fast(Header* object) noexcept {
    const uint32_t local = object->local().load(std::memory_order_relaxed);
    const uint32_t count = local - self.tag;
    if (count == 1) {
      // Relaxed: an untouched word has never been written by another thread.
      if (ageless(object->shared().load(std::memory_order_relaxed)) != flag::live) [[unlikely]] {
        return false;
      }
      note_operation(&Counters::local);
      drop_plain(object);
      return true;
    }
    if (count > local_limit) [[unlikely]] {
      return try_count_privately(local, -1);
    }
    note_operation(&Counters::local);
    // Release, and the owner's last access: whoever reads a count of one may free the object.
    object->local().store(local - 1, std::memory_order_release);
    return true;
  }
};

}  // namespace ftgc::detail
