// Death by count, for objects that `drop<T>` passes on: those with flags, a finalizer, or too many
// deaths in progress beneath them.
#include <utility>

#include <ftgc/detail/cells.h>
#include <ftgc/detail/scheme.h>
#include <ftgc/detail/type_of.h>
#include <ftgc/record.h>

#include "lifetime/annex.h"
#include "lifetime/frozen.h"
#include "lifetime/user_code.h"
#include "threads/mutator.h"

namespace ftgc::detail {
namespace {

// Deaths that wait their turn. The list runs through the headers, so it needs no memory: each
// holds the next one's address, and its flags in place of the tag.
struct Postponed {
  void push(Header* object, uint32_t flags) {
    const uint64_t tag = tag::postponed | flags << tag_shift;
    object->overwrite(tag << 32 | reinterpret_cast<uintptr_t>(first));
    first = object;
  }

  std::pair<Header*, uint32_t> pop() {
    constexpr int address_bits = 32 + tag_shift;
    const uint64_t link = first->whole();
    auto* next = reinterpret_cast<Header*>(link & ((uint64_t{1} << address_bits) - 1));
    return {std::exchange(first, next), static_cast<uint32_t>(link >> address_bits) & flag_mask};
  }

  Header* first = nullptr;
  bool draining = false;
};

FTGC_THREAD_LOCAL constinit thread_local Postponed postponed;

// Runs the actions and the finalizer, if there are any. They find an ordinary object with one
// reference, and may revive it. Returns whether that reference is now the caller's to release.
bool say_farewell(Header* object, uint32_t flags) {
  Aftermath aftermath;
  if ((flags & flag::annexed) != 0) remove_annex(object, aftermath);

  const bool live = (flags & flag::live) != 0;
  const bool finalize =
      live && (flags & flag::finalized) == 0 && type_at(object).finalize != nullptr;
  if (!finalize && !aftermath.any()) return false;

  if (!live) {
    object->bury();
    aftermath.run();
    return false;
  }
  const uint32_t kept = (flags & flag::published) != 0 ? flag::published | flag::touched : 0;
  // A revived object is no longer frozen, so its page must be looked at again.
  if ((flags & flag::frozen) != 0) slice_of(object)->lead->frozen = false;
  object->restart(Scheme::fresh_local(),
                  with_age(Scheme::fresh_shared | flag::live | flag::finalized | kept, oldest_age));
  aftermath.run();
  if (finalize) run_finalizer(object);
  return true;
}

void end(Header* object, uint32_t flags) {
  const Type& type = type_at(object);
  ++self.release_depth;
  if (((flags & flag::annexed) != 0 || type.finalize != nullptr) && say_farewell(object, flags)) {
    --self.release_depth;
    return release_for_engine(object);
  }
  if ((flags & flag::live) != 0) type.destroy({&object, 1});
  --self.release_depth;

  if ((flags & flag::published) != 0) {
    this_mutator().limbo.add(object);
  } else {
    free_cell(object);
  }
}

}  // namespace

void die(Header* object) noexcept {
  const uint32_t flags = object->shared().load(std::memory_order_relaxed) & flag_mask;
  if ((flags & flag::frozen) != 0) --frozen_objects;
  if (self.release_depth < max_release_depth) [[likely]] {
    return end(object, flags);
  }
  // The first death at the limit runs all those beyond it, one after another.
  if ((flags & flag::annexed) != 0) clear_weak_references(object);
  postponed.push(object, flags);
  if (std::exchange(postponed.draining, true)) return;
  while (postponed.first != nullptr) {
    const auto [next, next_flags] = postponed.pop();
    end(next, next_flags);
  }
  postponed.draining = false;
}

}  // namespace ftgc::detail
