#include "memory/address_space.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <new>
#include <utility>

// Present if the program runs under LeakSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __lsan_register_root_region(const void* begin, size_t bytes);

namespace ftgc::detail {

namespace {

size_t wanted_bytes() {
  size_t bytes = 2 * static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (rlimit limit; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min<size_t>(bytes, limit.rlim_cur / 2);
  }
  return bytes;
}

// The system's page can be larger than a slice, and a part of one must not take the rest along.
void advise_within(std::byte* begin, size_t bytes, int advice) {
  const auto system_page = static_cast<size_t>(getpagesize());
  const uintptr_t first = round_up(reinterpret_cast<uintptr_t>(begin), system_page);
  const uintptr_t end = reinterpret_cast<uintptr_t>(begin + bytes) / system_page * system_page;
  if (first < end) madvise(reinterpret_cast<void*>(first), end - first, advice);
}

void* reserve(size_t bytes) {
  return mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

}  // namespace

AddressSpace::AddressSpace() {
  for (size_t chunks = wanted_bytes() / chunk_size; chunks > 0; chunks /= 2) {
    slices = chunks * chunk_slices;
    if (try_reserve()) return;
  }
  throw std::bad_alloc();
}

bool AddressSpace::try_reserve() {
  const size_t heap_bytes = slices * slice_size;
  const size_t mark_bytes = slices * mark_bytes_per_slice;
  const size_t bitmap_bytes = slices / 8;
  const size_t table_bytes =
      mark_bytes + slices * (note_bytes_per_slice + stamp_bytes_per_slice + sizeof(Page)) +
      std::size(bitmaps) * bitmap_bytes;
  const size_t total = chunk_size + heap_bytes + table_bytes;

  void* mapping = reserve(total);
  if (mapping == MAP_FAILED) return false;
  heap = reinterpret_cast<std::byte*>(round_up(reinterpret_cast<uintptr_t>(mapping), chunk_size));

  std::byte* next = heap + heap_bytes;
  if (!make_usable(next, table_bytes, false)) {
    munmap(mapping, total);
    return false;
  }
  const auto carve = [&](size_t bytes) { return std::exchange(next, next + bytes); };
  marks = carve(mark_bytes);
  notes = carve(slices * note_bytes_per_slice);
  stamps = carve(slices * stamp_bytes_per_slice);
  pages = reinterpret_cast<Page*>(carve(slices * sizeof(Page)));
  for (std::byte*& bitmap : bitmaps) bitmap = carve(bitmap_bytes);

  page_table_origin = reinterpret_cast<uintptr_t>(pages) -
                      (reinterpret_cast<uintptr_t>(heap) >> slice_shift) * sizeof(Page);
  show_to_leak_checker(heap, heap_bytes);
  return true;
}

std::shared_ptr<void> reserve_table(size_t bytes) {
  void* const mapping = reserve(bytes);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  std::shared_ptr<void> table(mapping, [bytes](void* begin) { munmap(begin, bytes); });
  if (!make_usable(static_cast<std::byte*>(mapping), bytes, false)) throw std::bad_alloc();
  return table;
}

// A small heap uses only the first chunk of a table, and should not pay for all of it.
void advise_table(void* table, size_t bytes, bool huge_pages) noexcept {
  if (bytes <= chunk_size) return;
  advise_within(static_cast<std::byte*>(table) + chunk_size, bytes - chunk_size,
                huge_pages ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void show_to_leak_checker(const void* begin, size_t bytes) noexcept {
  if (__lsan_register_root_region != nullptr) __lsan_register_root_region(begin, bytes);
}

bool make_usable(std::byte* begin, size_t bytes, bool huge_pages) noexcept {
  if (mprotect(begin, bytes, PROT_READ | PROT_WRITE) != 0) return false;
  madvise(begin, bytes, huge_pages ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);  // only advice
  return true;
}

void prefer_huge_pages(std::byte* begin, size_t bytes) noexcept {
  if (bytes >= 2 * chunk_size) advise_within(begin, bytes, MADV_HUGEPAGE);
}

void return_to_system(std::byte* begin, size_t bytes) noexcept {
  advise_within(begin, bytes, MADV_DONTNEED);
}

}  // namespace ftgc::detail
