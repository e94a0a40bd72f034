#include "memory/layout.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include <absl/strings/str_format.h>
#include <ftgc/detail/checks.h>

#include "memory/arena.h"

namespace ftgc::detail {
namespace {

// A page holds at least this many cells, so at most an eighth of it is wasted, or else just one.
constexpr size_t min_shared_cells = 8;
constexpr size_t max_shared_cell_size = size_t{64} << 10;

constinit std::mutex registry_mutex;
constinit uint32_t bins_taken = 1;  // bin 0 is no type's, so that an open thread has a bin

}  // namespace

uint32_t register_type(Type& type, size_t header_offset) {
  if (const uint32_t bin = type.bin().load(std::memory_order_acquire); bin != no_bin) return bin;

  const std::lock_guard lock(registry_mutex);
  if (const uint32_t bin = type.bin().load(std::memory_order_relaxed); bin != no_bin) return bin;
  if (bins_taken == max_types) {
    throw std::length_error(absl::StrFormat("ftgc: cannot make a %s: the limit is %d managed types",
                                            std::string(type.name), max_types - 1));
  }
  const bool alone = type.cell_size > max_shared_cell_size;
  const size_t padding = std::max(type.alignment, slice_size) - slice_size;
  const size_t bytes =
      round_up(padding + type.cell_size * (alone ? 1 : min_shared_cells), slice_size);
  type.header_offset = header_offset;
  type.slices_per_page = static_cast<uint32_t>(std::min<size_t>(bytes / slice_size, UINT32_MAX));
  type.cells_per_page = static_cast<uint32_t>(alone ? 1 : (bytes - padding) / type.cell_size);
  type.cell_size_inverse = UINT64_MAX / type.cell_size + 1;
  type.bin().store(bins_taken, std::memory_order_release);
  return bins_taken++;
}

void lay_out(Page& page, Type& type) noexcept {
  const auto start = reinterpret_cast<uintptr_t>(arena().start_of(&page));
  page.type = &type;
  page.lead = &page;
  page.first = reinterpret_cast<Header*>(round_up(start, type.alignment) + type.header_offset);
  page.free = nullptr;
  page.formatted = 0;
  page.frozen = false;
  page.has_collectable_leaves = false;
  if (type.slices_per_page == 1) return;
  for (size_t index = 0; index < type.cells_per_page; ++index) {
    Page* slice = slice_of(cell_at(page, index));
    slice->type = &type;
    slice->lead = &page;
  }
}

void format_cells(Page& page, size_t bytes) noexcept {
  const size_t stride = page.type->cell_size;
  const size_t count =
      std::clamp<size_t>(bytes / stride, 1, page.type->cells_per_page - page.formatted);
  Header* cell = page.free = cell_at(page, page.formatted);
  page.formatted += static_cast<uint32_t>(count);
#pragma GCC unroll 4
  for (size_t index = 1; index < count; ++index) {
    if constexpr (checked) seal_cell(cell);
    Header* next = advance(cell, stride);
    cell->link(next);
    cell = next;
  }
  if constexpr (checked) seal_cell(cell);
  cell->link(nullptr);
}

}  // namespace ftgc::detail
