#include <ftgc/detail/scheme.h>

#include "counting/slow_paths.h"

namespace ftgc::detail {

void Scheme::retain_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_retain(object);
  increment_shared(object, MayBeDead::no);
}

void Scheme::release_slow(Header* object) noexcept {
  if (!self.attached()) return attach_to_release(object);
  if (decrement_shared(object) == Decrement::last) die(object);
}

bool Scheme::try_retain_published(Header* object) noexcept {
  return increment_shared(object, MayBeDead::yes);
}

void Scheme::stop_counting(Header* object) noexcept { mark_uncounted(object); }

void Scheme::pin(Header* object) noexcept { retain(object); }

void Scheme::unpin(Header* object) noexcept { decrement_shared(object); }

}  // namespace ftgc::detail
