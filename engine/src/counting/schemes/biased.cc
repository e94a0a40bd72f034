#include <ftgc/detail/scheme.h>

#include "counting/queue.h"
#include "counting/slow_paths.h"

namespace ftgc::detail {
namespace {

// The owner drops the last reference that it counted.
void release_last_local(Header* object) noexcept {
  // Acquire: other threads' drops come before the destructor.
  const uint32_t shared = object->shared().load(std::memory_order_acquire);
  if ((shared & flag::spilled) != 0 && refill_local(object)) return release(object);

  // With no other reference, and no way to get one, nobody needs to be told.
  constexpr uint32_t others = ~flag_mask | flag::published | flag::spilled | flag::immortal;
  if ((shared & others) == 0) return die(object);
  if (is_last_shared(merge(object, 0) + shared_one)) die(object);
}

}  // namespace

void Scheme::retain_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (local >= tag::first_deferred && count_deferred(local, +1)) return;
  if (owner_tag(local) == self.tag) [[unlikely]] {
    spill_local(object);
    return retain(object);
  }
  if (!try_increment_shared(object, object->shared().load(std::memory_order_relaxed))) {
    increment_shared(object, MayBeDead::no);
  }
}

void Scheme::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);

  // The local word first, with acquire. `touched` is never cleared, so if it is still unset after
  // that, the local count was the whole count when it was read.
  const uint32_t local = object->local().load(std::memory_order_acquire);
  if (local >= tag::first_deferred && count_deferred(local, -1)) return;
  if (owner_tag(local) == self.tag) return release_last_local(object);
  const uint32_t shared = object->shared().load(std::memory_order_relaxed);

  // The hand-off: the only reference has moved to this thread.
  if (local_count(local) == 1 && (shared & flag::touched) == 0) {
    return shared == flag::live ? drop_plain(object) : die(object);
  }
  if (try_release_merged(object, shared)) return;
  switch (decrement_shared(object, shared)) {
    case Decrement::done: return;
    case Decrement::last: return die(object);
    // The tag was still there when it was read: an owner gives it up unasked only when every
    // reference, this one too, is in the shared count.
    case Decrement::queued: return give_to_owner(object, owner_tag(local));
  }
}

bool Scheme::try_retain_published(Header* object) noexcept {
  return increment_shared(object, MayBeDead::yes);
}

// Only a merge may take the local word from its owner, so this queues a reference to ask for one.
void Scheme::disown(Header* object) noexcept {
  increment_shared(object, MayBeDead::no);
  const uint32_t owner = owner_tag(object->local().load(std::memory_order_relaxed));
  uint32_t shared = object->shared().load(std::memory_order_acquire);
  do {
    if (!is_thread_tag(owner) || (shared & (flag::merged | flag::queued)) != 0) {
      // It has been merged, or else the merge that is on its way will see the flag.
      if ((shared & flag::merged) != 0) retag(object, shared);
      return release(object);
    }
  } while (!object->shared().compare_exchange_weak(
      shared, shared | flag::queued, std::memory_order_acq_rel, std::memory_order_acquire));
  give_to_owner(object, owner);
}

// Merged, so that taking the reference away again can never need the owner.
void Scheme::pin(Header* object) noexcept {
  increment_shared(object, MayBeDead::no);
  if (!object->has(flag::merged)) {
    merge(object, local_count(object->local().load(std::memory_order_relaxed)));
  }
}

void Scheme::unpin(Header* object) noexcept { decrement_shared(object); }

}  // namespace ftgc::detail
