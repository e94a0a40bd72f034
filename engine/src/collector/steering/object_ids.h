#pragma once

#include <cstdint>

#include <ftgc/policy/heap_view.h>

#include "collector/marks.h"
#include "memory/arena.h"
#include "memory/layout.h"

namespace ftgc::detail {

// An id is the offset of a header in the heap. This is all that stands between a policy's mistakes
// and the collector, so it trusts nothing about one. For use in a pause.
class ObjectIdMap {
 public:
  ObjectId id_of(const Header* object) const {
    return ObjectId{reinterpret_cast<uintptr_t>(object) - heap_};
  }

  void prefetch(ObjectId id) const { __builtin_prefetch(address_of(id)); }

  // Null unless the id names an object that a collection could free.
  Header* find(ObjectId id) const {
    if (static_cast<uint64_t>(id) >= usable_bytes_) return nullptr;
    Header* const object = address_of(id);
    // A slice may keep a former page's lead, but only a present page has cells in use.
    const Page* const page = slice_of(object)->lead;
    if (page == nullptr || page->used <= 0 || !is_cell_of(*page, object)) return nullptr;
    const uint32_t shared = object->shared().load(std::memory_order_relaxed);
    return is_collectable(*page) && is_candidate(*page->type, shared) ? object : nullptr;
  }

 private:
  Header* address_of(ObjectId id) const {
    return reinterpret_cast<Header*>(heap_ + static_cast<uint64_t>(id));
  }

  uintptr_t heap_ = reinterpret_cast<uintptr_t>(arena().space().heap);
  size_t usable_bytes_ = arena().usable_slices() * slice_size;
};

}  // namespace ftgc::detail
