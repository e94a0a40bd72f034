#include <ftgc/detail/scheme.h>

#include "counting/queue.h"
#include "counting/steps.h"

namespace ftgc::detail {
namespace {

// The owner drops the last reference that it counted.
[[gnu::noinline]] void release_last_local(Header* object) noexcept {
  // Acquire: other threads' drops come before the destructor.
  const uint32_t shared = object->shared().load(std::memory_order_acquire);
  if ((shared & flag::spilled) != 0 && refill_local(object)) return release(object);
  note_operation(&Counters::local);

  // With no other reference, and no way to get one, nobody needs to be told.
  constexpr uint32_t others = count_mask | flag::published | flag::spilled | flag::immortal;
  if ((shared & others) == 0) return die(object);
  if (is_last_shared(merge(object, 0) + shared_one)) die(object);
}

[[gnu::noinline]] void retain_rarely(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (is_deferred_index(local)) return count_deferred(local, +1);
  if (owner_tag(local) == self.tag) {
    spill_local(object);
    return retain(object);
  }
  increment_shared(object, MayBeDead::no);
}

[[gnu::noinline]] void release_rarely(Header* object, uint32_t local, uint32_t shared) noexcept {
  if (is_deferred_index(local)) return count_deferred(local, -1);
  switch (decrement_shared(object, shared)) {
    case Decrement::done: return;
    case Decrement::last: return die(object);
    // The tag was still there when it was read: an owner gives it up unasked only when every
    // reference, this one too, is in the shared count.
    case Decrement::queued: return give_to_owner(object, owner_tag(local));
  }
}

}  // namespace

// These two are the non-owner's fast paths. All else is a tail call, so they need no stack frame.

void SlowPaths::retain_slow(Header* object) noexcept {
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  const uint32_t shared = object->shared().load(std::memory_order_relaxed);
  if (self.attached() && owner_tag(local) != self.tag && local < tag::first_deferred &&
      try_increment_shared(object, shared)) [[likely]] {
    return;
  }
  retain_rarely(object);
}

void SlowPaths::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);

  // The local word first, with acquire. `touched` is never cleared, so if it is still unset after
  // that, the local count was the whole count when it was read.
  const uint32_t local = object->local().load(std::memory_order_acquire);
  if (owner_tag(local) == self.tag) [[unlikely]] {
    return release_last_local(object);
  }
  const uint32_t shared = object->shared().load(std::memory_order_relaxed);

  constexpr uint32_t unusual = flag::merged | flag::spilled | flag::immortal | flag::deferred;
  if ((shared & unusual) == 0 && shared_count(shared) > 0) [[likely]] {
    // Release: this thread's writes come before the owner's merge.
    uint32_t expected = shared;
    if (object->shared().compare_exchange_strong(
            expected, shared - shared_one, std::memory_order_release, std::memory_order_relaxed))
        [[likely]] {
      return note_operation(&Counters::shared);
    }
  } else if (local_count(local) == 1 && (shared & flag::touched) == 0) {
    // The hand-off: the only reference has moved to this thread.
    note_operation(&Counters::handed_off);
    return ageless(shared) == flag::live ? drop_plain(object) : die(object);
  } else if (local == tag::ownerless && try_release_merged(object, shared)) {
    return;
  }
  release_rarely(object, local, object->shared().load(std::memory_order_relaxed));
}

bool SlowPaths::try_retain_published(Header* object) noexcept {
  return retain_shared_unless_dead(object);
}

// Only a merge may take the local word from its owner, so this queues a reference to ask for one.
void SlowPaths::disown(Header* object) noexcept {
  hold_shared(object);
  const uint32_t owner = owner_tag(object->local().load(std::memory_order_relaxed));
  uint32_t shared = object->shared().load(std::memory_order_acquire);
  do {
    if (!is_thread_tag(owner) || (shared & (flag::merged | flag::queued)) != 0) {
      // It has been merged, or else the merge that is on its way will see the flag.
      if ((shared & flag::merged) != 0) retag(object, shared);
      return release_for_engine(object);
    }
  } while (!object->shared().compare_exchange_weak(
      shared, shared | flag::queued, std::memory_order_acq_rel, std::memory_order_acquire));
  give_to_owner(object, owner);
}

// Merged, so that taking the reference away again can never need the owner.
void SlowPaths::pin(Header* object) noexcept {
  hold_shared(object);
  if (!object->has(flag::merged)) {
    merge(object, local_count(object->local().load(std::memory_order_relaxed)));
  }
}

void SlowPaths::unpin(Header* object) noexcept { let_go_shared(object); }

}  // namespace ftgc::detail
