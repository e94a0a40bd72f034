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
  object->local().store(local + 1, std::memory_order_relaxed);
  return true;
}

// Refuses the last local reference.
FTGC_INLINE bool try_decrement_local(Header* object, uint32_t local) noexcept {
  if (local - self.tag - 2 >= local_limit) return false;
  // Release, and the owner's last access: whoever reads a count of one may free the object.
  object->local().store(local - 1, std::memory_order_release);
  return true;
}

FTGC_INLINE void drop_plain(Header* object) noexcept {
  Page* slice = slice_of(object);
  slice->type->drop(object, slice);
}

// The part of a scheme that gives each new object an owner with a plain count.
struct LocalCounting {
  static constexpr uint32_t fresh_shared = 0;
  FTGC_INLINE static uint32_t fresh_local() noexcept { return self.tag + 1; }

  FTGC_INLINE static bool try_retain_fast(Header* object) noexcept {
    const uint32_t local = object->local().load(std::memory_order_relaxed);
    return try_increment_local(object, local) || local == tag::uncounted;
  }

  FTGC_INLINE static bool try_release_fast(Header* object) noexcept {
    const uint32_t local = object->local().load(std::memory_order_relaxed);
    if (try_decrement_local(object, local)) [[likely]] {
      return true;
    }
    // Relaxed: an untouched word has never been written by another thread.
    if (local - self.tag == 1 && object->shared().load(std::memory_order_relaxed) == flag::live) {
      drop_plain(object);
      return true;
    }
    return local == tag::uncounted;
  }
};

}  // namespace ftgc::detail
