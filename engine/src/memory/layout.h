#pragma once

#include <cstddef>
#include <cstdint>

#include <ftgc/detail/page.h>

// How the cells of a type lie in a page.
namespace ftgc::detail {

inline constexpr size_t max_cells_per_page = slice_size / 16;

inline Header* advance(Header* cell, size_t bytes) {
  return reinterpret_cast<Header*>(reinterpret_cast<uintptr_t>(cell) + bytes);
}

inline Header* cell_at(const Page& page, size_t index) {
  return advance(page.first, index * page.type->cell_size);
}

template <class Visit>
void for_each_live(const Page& page, Visit visit) {
  for (size_t index = 0; index < page.formatted; ++index) {
    if (Header* cell = cell_at(page, index); cell->has(flag::live)) visit(cell);
  }
}

inline bool is_collectable(const Page& page) {
  return page.type->trace != nullptr || page.has_collectable_leaves;
}

// Whether one of the page's headers is at this address, which may be any. The remainder is found
// by multiplication (Lemire, Kaser and Kurz, 2019), which is exact for offsets below 2^32.
inline bool is_cell_of(const Page& page, const Header* address) {
  const Type& type = *page.type;
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(page.first);
  return offset <= (page.formatted - 1) * type.cell_size &&
         offset * type.cell_size_inverse < type.cell_size_inverse;
}

// Gives the type its bin and its page geometry, unless it has them. Throws std::length_error
// beyond `max_types`.
uint32_t register_type(Type& type, size_t header_offset);

// Turns fresh slices into an empty page with no formatted cell.
void lay_out(Page& page, Type& type) noexcept;

// Gives the page a free list of up to `bytes` of cells that have not been used yet.
void format_cells(Page& page, size_t bytes) noexcept;

}  // namespace ftgc::detail
