#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include <ftgc/policy/heap_view.h>

namespace ftgc {

// Zeroed memory with an entry for each place where an object can be. It becomes resident where it
// is touched, as much as 2 MiB at a time.
struct ScratchMemory {
  static constexpr size_t bytes_per_place = 16;

  std::shared_ptr<void> entries;
  size_t places = 0;  // a power of two
};

// A T for each object, at first zero. An entry outlives its object, and passes to the next one in
// that place. No id, however wrong, reaches outside the table.
template <class T>
class Scratch {
  static_assert(std::is_trivial_v<T>, "scratch starts as zero bytes and is never destroyed");

 public:
  explicit Scratch(ScratchMemory memory) : memory_(std::move(memory)) {}

  T& operator[](ObjectId object) const {
    return data()[static_cast<size_t>(object) / ScratchMemory::bytes_per_place &
                  (memory_.places - 1)];
  }

  // The entries of all objects in these pages, among others that belong to none.
  std::span<T> pages(PageId begin, PageId end) const {
    constexpr size_t per_unit = page_unit / ScratchMemory::bytes_per_place;
    end = std::min(end, memory_.places / per_unit);
    return {data() + std::min(begin, end) * per_unit, data() + end * per_unit};
  }

  void clear(PageId begin, PageId end) const { std::ranges::fill(pages(begin, end), T{}); }

 private:
  T* data() const { return static_cast<T*>(memory_.entries.get()); }

  ScratchMemory memory_;
};

}  // namespace ftgc
