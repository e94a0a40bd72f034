#include "collector/teardown.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <ranges>

#include <ftgc/detail/checks.h>
#include <ftgc/detail/scheme.h>

#include "collector/pacing.h"
#include "collector/permit.h"
#include "collector/sever.h"
#include "counting/spill.h"
#include "memory/heap.h"

namespace ftgc::detail {
namespace {

// A collection that uses more marks than this gives them back to the system.
constexpr size_t max_kept_mark_bytes = chunk_size;

constinit PageSet doomed_pages;
constinit size_t pages_examined = 0;
constinit Relaxed<bool> help_welcome;
constinit std::atomic<unsigned> participants = 0;  // zero between teardowns

// An edge to garbage is just forgotten. Its mark tells, so its target may be gone already, and each
// page can be finished while it is in the cache.
void empty_fields(const Extent& extent, Objects garbage, Marks marks) {
  for (FieldMap fields = extent.fields; fields != 0; fields &= fields - 1) {
    const size_t offset = static_cast<size_t>(std::countr_zero(fields)) * sizeof(Header*) -
                          extent.type->header_offset;
    for (Header* object : garbage) {
      Header* target = empty_field(advance(object, offset));
      if (target != nullptr && !is_white(marks[target])) release(target);
    }
  }
}

void tear_down(Extent& extent) {
  if (std::atomic_ref claimed(extent.claimed); claimed.load(std::memory_order_relaxed) ||
                                               claimed.exchange(true, std::memory_order_relaxed)) {
    return;
  }
  const Marks marks;
  CellBuffer buffer;
  const Objects garbage = extent.select(marks, buffer, is_white);
  if ((extent.flags_seen & flag::spilled) != 0) {
    for (Header* object : garbage) {
      if (object->has(flag::spilled)) forget_spill(object);
    }
  }
  empty_fields(extent, garbage, marks);
  extent.type->destroy(garbage);

  // No load can be looking at these cells: none was in flight in the pause that condemned them.
  CellChain cells;
  for (Header* cell : garbage | std::views::reverse) {
    if constexpr (checked) seal_cell(cell);
    cells.push(cell);
  }
  self.heap->free(*extent.page, cells);
  note_progress();
}

void own_pages() {
  for (Extent& extent : doomed_pages) {
    if (extent.owner == self.heap) tear_down(extent);
  }
}

// From the far end, so as to meet the owners late.
void any_pages() {
  for (Extent& extent : doomed_pages | std::views::reverse) tear_down(extent);
}

void end_collection() {
  const Marks marks;
  for (const Extent& extent : doomed_pages) std::ranges::fill(extent.marks(marks), Mark::black);
  if (pages_examined * mark_bytes_per_slice > max_kept_mark_bytes) {
    return_to_system(arena().space().marks, arena().usable_slices() * mark_bytes_per_slice);
  }
  help_welcome = false;
  note_collection_ended();
  return_permit();
}

void leave() {
  // Release and acquire: every participant's reading of the marks comes before their clearing.
  if (participants.fetch_sub(1, std::memory_order_acq_rel) == 1) end_collection();
}

void help_with(void (*pages)()) {
  if (!help_welcome) return;
  unsigned count = participants.load(std::memory_order_relaxed);
  do {
    if (count == 0) return;
  } while (!participants.compare_exchange_weak(count, count + 1, std::memory_order_acquire,
                                               std::memory_order_relaxed));
  self.collecting = true;
  if (help_welcome) pages();  // this may be a later teardown than the one first seen
  self.collecting = false;
  leave();
}

}  // namespace

void open_teardown(PageSet doomed, size_t examined, Help help) noexcept {
  pages_examined = examined;
  doomed_pages = doomed;
  help_welcome = help == Help::welcome;
  participants.store(1, std::memory_order_release);
}

void run_teardown() noexcept {
  own_pages();
  any_pages();
}

void close_teardown() noexcept { leave(); }

void tear_down_own_pages() noexcept { help_with(own_pages); }

void tear_down_any_pages() noexcept { help_with(any_pages); }

}  // namespace ftgc::detail
