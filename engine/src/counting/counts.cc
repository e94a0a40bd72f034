#include <ftgc/counts.h>

#include <algorithm>

#include <ftgc/attach.h>

#include "counting/deferred.h"
#include "counting/spill.h"
#include "counting/total.h"
#include "threads/mutator.h"

namespace ftgc::detail {

int64_t total_count(Header* object) noexcept {
  return int64_t{local_count(object->local().load(std::memory_order_relaxed))} +
         shared_count(object->shared().load(std::memory_order_relaxed)) + spilled_count(object) +
         (object->has(flag::deferred) ? deferred_correction(object) : 0);
}

Counts counts(Header* object) noexcept {
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  const uint32_t shared = object->shared().load(std::memory_order_relaxed);
  if ((shared & flag::immortal) != 0) return {.state = CountState::immortal};
  if ((shared & flag::deferred) != 0) {
    return {.shared = static_cast<int64_t>(refcount(object)), .state = CountState::deferred};
  }

  Counts result{.owner = tag_number(owner_tag(local)),
                .local = local_count(local),
                .shared = shared_count(shared)};
  if (result.owner != 0) {
    result.state = (shared & flag::queued) != 0 ? CountState::queued : CountState::owned;
  }
  // The spill table is one pool, so it is shown with the count that is more likely to have fed it.
  (result.local > result.shared ? result.local : result.shared) += spilled_count(object);
  return result;
}

size_t refcount(Header* object) noexcept {
  if (object->has(flag::immortal)) return immortal_refcount;
  // At least the caller's own, whatever a racing merge makes of the sample.
  return static_cast<size_t>(
      std::max<int64_t>(1, total_count(object) - (object->has(flag::queued) ? 1 : 0)));
}

void make_immortal(Header* object) noexcept {
  const Attached attached;
  const uint32_t old =
      object->shared().fetch_or(flag::immortal | flag::touched, std::memory_order_acq_rel);
  if ((old & flag::immortal) == 0) Scheme::disown(object);
}

}  // namespace ftgc::detail
