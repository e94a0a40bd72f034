#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/detail/context.h>
#include <ftgc/detail/scheme.h>

// Taking a reference from a slot that another thread may be emptying.
namespace ftgc::detail {

extern std::atomic<uint64_t> reading_epoch;

// While one of these exists, no published cell that the thread could find is reused. The thread
// must be attached, and must not poll, block or release a reference meanwhile.
class Reading {
 public:
  // There is no fence here: the thread that reuses cells makes every other one execute it.
  FTGC_INLINE Reading() noexcept {
    if constexpr (Scheme::one_thread_at_a_time) return;
    // Acquire: a reader of this epoch sees every unlinking that came before it.
    const uint64_t epoch = reading_epoch.load(std::memory_order_acquire);
    self.reading_since.store(epoch, std::memory_order_release);
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  FTGC_INLINE ~Reading() {
    if constexpr (Scheme::one_thread_at_a_time) return;
    self.reading_since.store(0, std::memory_order_release);  // the reads come before any reuse
  }
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
};

// Must come before an object's address is stored where a lock-free load can find it.
void publish_slow(Header* object) noexcept;
FTGC_INLINE void publish(Header* object) noexcept {
  if (object != nullptr && !object->has(flag::published)) publish_slow(object);
}

// A strong slot holds a reference. A weak one can still show an object that has just died.
enum class Slot { strong, weak };

Header* retain_found_slow(Header* (*find)(const void*), const void* argument, Slot kind);

// By value, so that the fast path need not put the finder in memory.
template <class Find>
[[gnu::noinline]] Header* retain_found_again(Find find, Slot kind) {
  const auto call = [](const void* erased) -> Header* {
    return (*static_cast<const Find*>(erased))();
  };
  return retain_found_slow(call, &find, kind);
}

// A new reference to the published object that `find()` gives, or null. It may call `find` several
// times, always inside a Reading.
template <class Find>
FTGC_INLINE Header* retain_found(Find find, Slot kind = Slot::strong) {
  if (self.attached()) [[likely]] {
    const Reading reading;
    Header* object = find();
    if (object == nullptr || Scheme::try_retain_published_fast(object)) [[likely]] {
      return object;
    }
  }
  return retain_found_again(find, kind);
}

FTGC_INLINE Header* load_counted(const std::atomic<Header*>& slot, Slot kind) noexcept {
  return retain_found([&slot] { return slot.load(std::memory_order_acquire); }, kind);
}

}  // namespace ftgc::detail
