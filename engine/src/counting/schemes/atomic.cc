#include <ftgc/detail/scheme.h>

#include "counting/slow_paths.h"

namespace ftgc::detail {

void Scheme::retain_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (is_deferred_index(local)) return count_deferred(local, +1);
  increment_shared(object, MayBeDead::no);
}

void Scheme::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (is_deferred_index(local)) return count_deferred(local, -1);
  if (decrement_shared(object) == Decrement::last) die(object);
}

bool Scheme::try_retain_published(Header* object) noexcept {
  return retain_shared_unless_dead(object);
}

void Scheme::disown(Header* object) noexcept {
  retag(object, object->shared().load(std::memory_order_relaxed));
}

void Scheme::pin(Header* object) noexcept { increment_shared(object, MayBeDead::no); }

void Scheme::unpin(Header* object) noexcept { decrement_shared(object); }

}  // namespace ftgc::detail
