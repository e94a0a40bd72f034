#pragma once

#include <ftgc/attach.h>
#include <ftgc/detail/header.h>

#include "threads/limbo.h"

namespace ftgc::detail {

// `make` sets `live` with a load and a store, unless the shared word has changed. This changes it,
// and must come before any other write to the word of an object whose constructor is running.
inline void announce_early_use(Header* object) noexcept {
  if (object->has(flag::escaped)) return;
  if (self.constructing != object) {
    // The constructing thread may be between the two. Its store then wipes out only these flags.
    const Attached attached;
    if (owner_tag(object->local().load(std::memory_order_relaxed)) != self.tag) {
      object->shared().fetch_or(flag::touched | flag::published, std::memory_order_relaxed);
      wait_for_readers();
    }
  }
  object->shared().fetch_or(flag::touched | flag::escaped, std::memory_order_relaxed);
}

}  // namespace ftgc::detail
