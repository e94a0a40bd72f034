#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <ftgc/detail/page.h>

namespace ftgc::detail {

// The unit of growth, and the size of a huge page.
inline constexpr size_t chunk_size = size_t{2} << 20;
inline constexpr size_t chunk_slices = chunk_size / slice_size;

// What the collector may use for each slice. Mapped up front, so that collecting never allocates.
inline constexpr size_t mark_bytes_per_slice = slice_size / 16;
inline constexpr size_t note_bytes_per_slice = 64;

// Two times for each object, in an instrumented build.
inline constexpr size_t stamp_bytes_per_slice = instrumented ? slice_size : 0;

constexpr size_t round_up(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

// One contiguous reservation for the heap, and tables that run parallel to it. Being contiguous
// makes every table one shift and one add away from an object's address. Only what is touched
// becomes resident.
struct AddressSpace {
  // Reserves twice the machine's memory, or half of the process's limit. Throws std::bad_alloc.
  AddressSpace();

  bool contains(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(heap) <
           slices * slice_size;
  }

  size_t slices = 0;
  std::byte* heap = nullptr;  // inaccessible until `make_usable`
  std::byte* marks = nullptr;
  std::byte* notes = nullptr;
  std::byte* stamps = nullptr;
  Page* pages = nullptr;
  std::byte* bitmaps[5] = {};

 private:
  bool try_reserve();
};

// Tells LeakSanitizer, if it is there, that this memory holds pointers to blocks from malloc.
void show_to_leak_checker(const void* begin, size_t bytes) noexcept;

// Zeroed memory that runs parallel to the heap, or a part of it. Throws std::bad_alloc.
std::shared_ptr<void> reserve_table(size_t bytes);

// For such a table, or the marks. They start with small pages.
void advise_table(void* table, size_t bytes, bool huge_pages) noexcept;

// False if the system refuses.
bool make_usable(std::byte* begin, size_t bytes, bool huge_pages) noexcept;

// For a block from malloc. It does nothing unless the block spans several huge pages.
void prefer_huge_pages(std::byte* begin, size_t bytes) noexcept;

// The memory stays mapped, and reads as zero afterwards.
void return_to_system(std::byte* begin, size_t bytes) noexcept;

}  // namespace ftgc::detail
