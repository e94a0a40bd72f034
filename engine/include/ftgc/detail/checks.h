#pragma once

#include <ftgc/detail/header.h>

// What a checked build adds to the fast paths. A failure ends the program and names the type.
namespace ftgc::detail {

// `holder` is the address of the reference through which the object was reached.
void check_not_freed(Header* object, const void* holder) noexcept;
void check_attached(Header* object) noexcept;

// Fills a free cell with a pattern, and checks the pattern when the cell is used again.
void seal_cell(Header* cell) noexcept;
void unseal_cell(Header* cell) noexcept;

}  // namespace ftgc::detail
