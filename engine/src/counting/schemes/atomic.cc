#include <ftgc/detail/scheme.h>

#include "counting/steps.h"

namespace ftgc::detail {

void SlowPaths::retain_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (is_deferred_index(local)) return count_deferred(local, +1);
  increment_shared(object, MayBeDead::no);
}

void SlowPaths::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (is_deferred_index(local)) return count_deferred(local, -1);
  if (decrement_shared(object) == Decrement::last) die(object);
}

bool SlowPaths::try_retain_published(Header* object) noexcept {
  return retain_shared_unless_dead(object);
}

void SlowPaths::disown(Header* object) noexcept {
  retag(object, object->shared().load(std::memory_order_relaxed));
}

void SlowPaths::pin(Header* object) noexcept { hold_shared(object); }

void SlowPaths::unpin(Header* object) noexcept { let_go_shared(object); }

}  // namespace ftgc::detail
