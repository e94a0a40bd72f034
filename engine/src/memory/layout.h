#pragma once

#include <cstddef>
#include <cstdint>

#include <ftgc/detail/page.h>

// How the cells of a type lie in a page.
namespace ftgc::detail {

inline constexpr size_t max_cells_per_page = slice_size / 16;

inline Header* advance(Header* cell, size_t bytes) {
  return reinterpret_cast<Header*>(reinterpret_cast<std::byte*>(cell) + bytes);
}

inline Header* cell_at(const Page& page, size_t index) {
  return advance(page.first, index * page.type->cell_size);
}

// Gives the type its bin and its page geometry, unless it has them. Throws std::length_error
// beyond `max_types`.
uint32_t register_type(Type& type, size_t header_offset);

// Turns fresh slices into an empty page with no formatted cell.
void lay_out(Page& page, Type& type) noexcept;

// Gives the page a free list of up to `bytes` of cells that have not been used yet.
void format_cells(Page& page, size_t bytes) noexcept;

}  // namespace ftgc::detail
