#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/attach.h>
#include <ftgc/collect.h>
#include <ftgc/detail/scheme.h>
#include <ftgc/detail/shared_count.h>

#include "counting/deferred.h"
#include "counting/spill.h"

// The pieces that the schemes' slow paths are made of.
namespace ftgc::detail {

// Counts change only on attached threads, so they hold still in a pause.
[[gnu::cold, gnu::noinline]] inline void attach_to_retain(Header* object) noexcept {
  const NoCollect no_deaths;  // taking a reference never runs user code
  const Attached attached;
  retain(object);
}
[[gnu::cold, gnu::noinline]] inline void attach_to_release(Header* object) noexcept {
  const Attached attached;
  release(object);
}

// Whether the caller may have found the object with no reference to it.
enum class MayBeDead : bool { no, yes };

inline bool increment_shared(Header* object, MayBeDead may_be_dead) noexcept {
  uint32_t shared = object->shared().load(std::memory_order_relaxed);
  do {
    if (may_be_dead == MayBeDead::yes && is_dead(shared)) return false;
    if ((shared & flag::immortal) != 0) {
      note_operation(&Counters::immortal);
      return true;
    }
    // Acquire: if the object has died and come back, the caller will see its slot emptied.
  } while (!object->shared().compare_exchange_weak(shared, (shared | flag::touched) + shared_one,
                                                   std::memory_order_acquire,
                                                   std::memory_order_relaxed));
  note_operation(&Counters::shared);
  if (shared_count(shared) >= spill_above) spill_shared(object);
  return true;
}

inline bool retain_shared_unless_dead(Header* object) noexcept {
  // No dead cell has an index there, and a deferred object dies only in a pause.
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (!is_deferred_index(local)) return increment_shared(object, MayBeDead::yes);
  count_deferred(local, +1);
  return true;
}

enum class Decrement {
  done,
  last,    // the object is the caller's to end
  queued,  // the count would have gone negative; the caller must give the reference to the owner
};

inline Decrement decrement_shared(Header* object, uint32_t shared) noexcept {
  for (;;) {
    if ((shared & flag::immortal) != 0) {
      note_operation(&Counters::immortal);
      return Decrement::done;
    }
    if ((shared & flag::spilled) != 0 && shared_count(shared) <= refill_below) [[unlikely]] {
      refill_shared(object);
      shared = object->shared().load(std::memory_order_relaxed);
      continue;
    }
    const bool queue = (shared & (count_mask | flag::merged | flag::queued)) == 0;
    const uint32_t next = queue ? shared | flag::queued | flag::touched : shared - shared_one;
    if (object->shared().compare_exchange_weak(shared, next, std::memory_order_acq_rel,
                                               std::memory_order_relaxed)) {
      note_operation(queue ? &Counters::queued : &Counters::shared);
      if (queue) return Decrement::queued;
      return (shared & flag::merged) != 0 && is_last_shared(shared) ? Decrement::last
                                                                    : Decrement::done;
    }
  }
}

inline Decrement decrement_shared(Header* object) noexcept {
  return decrement_shared(object, object->shared().load(std::memory_order_relaxed));
}

// The engine's own reference to an object, which the counters leave out.
inline void hold_shared(Header* object) noexcept {
  excuse_next_operation();
  increment_shared(object, MayBeDead::no);
}
inline void let_go_shared(Header* object) noexcept {
  excuse_next_operation();
  decrement_shared(object);
}

// Gives an immortal or deferred object the tag that says so. No owner may be writing there.
inline void retag(Header* object, uint32_t shared) noexcept {
  if ((shared & flag::immortal) != 0) {
    object->local().store(tag::uncounted, std::memory_order_relaxed);
  } else if ((shared & flag::deferred) != 0 && !Scheme::one_thread_at_a_time) {
    install_deferred(object);
  }
}

}  // namespace ftgc::detail
