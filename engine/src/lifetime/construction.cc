// Constructors that let a reference out, or throw.
#include <stdexcept>

#include <ftgc/make.h>

#include "counting/deferred.h"
#include "lifetime/annex.h"
#include "lifetime/user_code.h"
#include "threads/early_use.h"

namespace ftgc::detail {

void refuse_construction() {
  throw std::logic_error(
      "ftgc: a type derived from ftgc::Object cannot be a variable or a member: write "
      "ftgc::make<T>(...) and hold the Ref");
}

bool admit_early_reference(Header* object) noexcept {
  if constexpr (checked) {
    if (owner_tag(object->local().load(std::memory_order_relaxed)) == 0) {
      check_not_freed(object, nullptr);
    }
  }
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (local == tag::uncounted) return object->has(flag::immortal);  // or else it is buried
  if (owner_tag(local) == 0 || local >= tag::postponed) return false;
  announce_early_use(object);
  return true;
}

void finish_shared_construction(Header* object) noexcept {
  // Release: whoever sees the flag sees the whole object.
  const uint32_t old = object->shared().fetch_or(flag::live, std::memory_order_acq_rel);
  if ((old & flag::annexed) != 0) activate_weak_references(object);
  // Not sooner: an object whose constructor throws must die by count.
  if ((old & flag::deferred) != 0) run_user_code([object] { register_deferred(object); });
}

// The object never became live, so its death frees only the cell.
void abandon_construction(Header* object) noexcept {
  if (owner_tag(object->local().load(std::memory_order_relaxed)) == 0) {
    return free_cell(object);  // an earlier base threw, so there is no count yet
  }
  release(object);
}

}  // namespace ftgc::detail
