#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include <ftgc/detail/build.h>
#include <ftgc/detail/context.h>
#include <ftgc/detail/header.h>
#include <ftgc/detail/relaxed.h>
#include <ftgc/detail/type.h>

namespace ftgc::detail {

class Heap;

inline constexpr int slice_shift = 14;
inline constexpr size_t slice_size = size_t{1} << slice_shift;

// Describes a page: one or more slices that hold cells of one type, for one owner. Descriptors
// stand in a table with an entry for each slice. A page's later slices fill in only `type` and
// `lead`, and have no owner.
struct alignas(128) Page {
  // The first cache line is read by any thread that frees a cell, and seldom written.
  Relaxed<Type*> type;
  std::atomic<Heap*> owner;
  Page* lead = nullptr;
  Header* first = nullptr;         // the header of the first cell
  std::atomic<uint64_t> returned;  // cells that other threads have freed: a packed CellChain
  Page* next_returned = nullptr;   // in the owner's stack of pages that have such cells
  Page* next_grey = nullptr;       // in the marker's queue
  bool grey = false;
  Relaxed<bool> frozen;  // every object in it is, so collections skip it

  // Some of its leaves can die in a collection: they are deferred, or the keys of ephemerons.
  Relaxed<bool> has_collectable_leaves;
  uint32_t selected_at = 0;  // its place in the set under examination, if that place holds it

  // The second is the owner's, written by every allocation.
  alignas(64) Header* free = nullptr;
  Relaxed<int32_t> used;
  Relaxed<int32_t> settled;  // of those, about how many are past generation 0
  int32_t refile_at = 0;     // when `used` falls to this, the page moves to another list
  uint32_t formatted = 0;    // cells that have a valid header
  bool listed = false;       // in its bin's list of pages with room
  Page* previous = nullptr;
  Page* next = nullptr;

  std::atomic<void*> annexes;  // from malloc: a pointer for each cell, once any has needed one
};

static_assert(sizeof(Page) == 128);

FTGC_INLINE Page* slice_of(const void* address) noexcept {
  const uintptr_t slice = reinterpret_cast<uintptr_t>(address) >> slice_shift;
  return reinterpret_cast<Page*>(page_table_origin + slice * sizeof(Page));
}

FTGC_INLINE Type& type_at(const Header* object) noexcept { return *slice_of(object)->type; }

}  // namespace ftgc::detail
