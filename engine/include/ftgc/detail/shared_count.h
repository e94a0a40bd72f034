#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/detail/header.h>
#include <ftgc/detail/local_count.h>

// The atomic count.
namespace ftgc::detail {

// A thread checks the word and then adds blindly, so the count can pass either mark by one for
// each thread. The marks leave room for that, and above the upper one for a merged local count.
inline constexpr int32_t spill_above = 0x4000;
inline constexpr int32_t refill_below = 0x2800;
static_assert(spill_above + max_threads + local_limit < 1U << (31 - shared_shift));
static_assert(refill_below > max_threads);

// Ends an object that has no references left, whatever its flags.
void die(Header* object) noexcept;

FTGC_INLINE bool try_increment_shared(Header* object, uint32_t shared) noexcept {
  constexpr uint32_t watched = flag::touched | flag::immortal;
  if ((shared & watched) != flag::touched || shared_count(shared) >= spill_above) [[unlikely]] {
    return false;
  }
  note_operation(&Counters::shared);
  // Relaxed: the caller's reference keeps the object alive.
  object->shared().fetch_add(shared_one, std::memory_order_relaxed);
  return true;
}

// A merged count of zero is final. A cell that has been buried or freed is no longer published.
// Ask this first: the other flags of a dead cell are bits of an address.
constexpr bool is_dead(uint32_t shared) {
  constexpr uint32_t watched = count_mask | flag::merged | flag::spilled | flag::immortal;
  return (shared & flag::published) == 0 || (shared & watched) == flag::merged;
}

// One attempt, for the usual object. A finalized one may have died and come back since the caller
// read its address, which only the slow path can tell.
FTGC_INLINE bool try_increment_published(Header* object) noexcept {
  uint32_t shared = object->shared().load(std::memory_order_relaxed);
  if (is_dead(shared) || (shared & flag::finalized) != 0) return false;
  if ((shared & (flag::immortal | flag::deferred)) != 0) [[unlikely]] {
    if ((shared & flag::immortal) != 0) note_operation(&Counters::immortal);
    return (shared & flag::immortal) != 0 ||
           try_count_privately(object->local().load(std::memory_order_relaxed), +1);
  }
  if (shared_count(shared) >= spill_above) return false;
  // Relaxed: the load that found the object has acquired it.
  const bool counted = object->shared().compare_exchange_strong(shared, shared + shared_one,
                                                                std::memory_order_relaxed);
  if (counted) note_operation(&Counters::shared);
  return counted;
}

constexpr bool is_last_shared(uint32_t shared) {
  return shared_count(shared) == 1 && (shared & (flag::spilled | flag::immortal)) == 0;
}

FTGC_INLINE bool try_release_merged(Header* object, uint32_t shared) noexcept {
  if ((shared & (flag::merged | flag::spilled | flag::immortal)) != flag::merged) [[unlikely]] {
    return false;
  }
  note_operation(&Counters::shared);
  // Release and acquire: every holder's writes come before the destructor.
  if (is_last_shared(object->shared().fetch_sub(shared_one, std::memory_order_acq_rel))) {
    die(object);
  }
  return true;
}

}  // namespace ftgc::detail
