#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include <ftgc/detail/checks.h>
#include <ftgc/detail/context.h>
#include <ftgc/detail/page.h>

// The allocator's fast paths. A cell is known by the address of its header.
namespace ftgc::detail {

// Polls, collects if that is due, and finds a page with room. Throws if the thread is not attached
// or memory has run out.
Header* allocate_slow(Type& type, size_t header_offset);
void free_slow(Header* cell) noexcept;
void refile(Page* page) noexcept;

FTGC_INLINE Header* pop_cell(Page* page) noexcept {
  Header* cell = page->free;
  if constexpr (checked) unseal_cell(cell);
  page->free = cell->next_free();
  page->used += 1;
  return cell;
}

FTGC_INLINE Header* allocate_cell(Type& type, size_t header_offset) {
  // Relaxed: a bin has a page only after this thread has been through the slow path for it.
  const uint32_t bin = type.bin().load(std::memory_order_relaxed);
  if (bin < self.open_bins) [[likely]] {
    Page* page = self.bins[bin];
    if (page->free != nullptr) [[likely]] {
      return pop_cell(page);
    }
  }
  return allocate_slow(type, header_offset);
}

FTGC_INLINE void push_cell(Page* page, Header* cell) noexcept {
  cell->link(page->free);
  page->free = cell;
  const int32_t used = page->used - 1;
  page->used = used;
  if (used == page->refile_at) [[unlikely]] {
    refile(page);
  }
}

FTGC_INLINE void free_cell(Header* cell) noexcept {
  Page* const slice = slice_of(cell);
  if constexpr (checked) seal_cell(cell);
  if (slice->owner.load(std::memory_order_relaxed) != self.inline_owner) [[unlikely]] {
    return free_slow(cell);
  }
  push_cell(slice, cell);
}

}  // namespace ftgc::detail
