#include <ftgc/detail/scheme.h>

#include "counting/slow_paths.h"

namespace ftgc::detail {

void Scheme::retain_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  spill_local(object);
  retain(object);
}

void Scheme::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);
  if (object->has(flag::spilled) && refill_local(object)) return release(object);
  die(object);
}

bool Scheme::try_retain_published(Header* object) noexcept {
  retain(object);
  return true;
}

void Scheme::disown(Header* object) noexcept {
  retag(object, object->shared().load(std::memory_order_relaxed));
}

void Scheme::pin(Header* object) noexcept { retain(object); }

void Scheme::unpin(Header* object) noexcept {
  if (object->has(flag::immortal)) return;
  const auto local = [&] { return object->local().load(std::memory_order_relaxed); };
  if (local_count(local()) == 1 && object->has(flag::spilled)) refill_local(object);
  object->local().store(local() - 1, std::memory_order_relaxed);
}

}  // namespace ftgc::detail
