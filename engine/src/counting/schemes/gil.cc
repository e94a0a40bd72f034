#include <ftgc/detail/scheme.h>

#include "counting/steps.h"

namespace ftgc::detail {

void SlowPaths::retain_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  spill_local(object);
  retain(object);
}

void SlowPaths::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);
  if (object->has(flag::spilled) && refill_local(object)) return release(object);
  die(object);
}

bool SlowPaths::try_retain_published(Header* object) noexcept {
  retain(object);
  return true;
}

void SlowPaths::disown(Header* object) noexcept {
  retag(object, object->shared().load(std::memory_order_relaxed));
}

void SlowPaths::pin(Header* object) noexcept { retain(object); }

void SlowPaths::unpin(Header* object) noexcept {
  if (object->has(flag::immortal)) return;
  const auto local = [&] { return object->local().load(std::memory_order_relaxed); };
  if (local_count(local()) == 1 && object->has(flag::spilled)) refill_local(object);
  object->local().store(local() - 1, std::memory_order_relaxed);
}

}  // namespace ftgc::detail
