#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <ftgc/detail/relaxed.h>

namespace ftgc::detail {

// Bits in zeroed memory that someone else owns. One thread at a time writes; any may search.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(void* words) : words_(static_cast<Relaxed<uint64_t>*>(words)) {}

  // Returns how many bits of [begin, end) changed.
  size_t assign(size_t begin, size_t end, bool value) {
    size_t changed = 0;
    while (begin < end) {
      const size_t width = std::min(end - begin, 64 - begin % 64);
      const uint64_t mask = ~uint64_t{0} >> (64 - width) << (begin % 64);
      Relaxed<uint64_t>& word = words_[begin / 64];
      const uint64_t differing = (value ? ~word : uint64_t{word}) & mask;
      word = word ^ differing;
      changed += static_cast<size_t>(std::popcount(differing));
      begin += width;
    }
    return changed;
  }

  // The first bit of [begin, end) that has the value, or `end`.
  size_t find(size_t begin, size_t end, bool value) const {
    while (begin < end) {
      const uint64_t word = words_[begin / 64];
      const uint64_t matching = (value ? word : ~word) >> (begin % 64);
      if (matching != 0) {
        return std::min(end, begin + static_cast<size_t>(std::countr_zero(matching)));
      }
      begin += 64 - begin % 64;
    }
    return end;
  }

 private:
  Relaxed<uint64_t>* words_ = nullptr;
};

}  // namespace ftgc::detail
