#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ftgc::detail {

// Bits in zeroed memory that someone else owns. Any thread may search.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(void* words) : words_(static_cast<std::atomic<uint64_t>*>(words)) {}

  bool test(size_t bit) const { return (load(bit) >> bit % 64 & 1) != 0; }

  // For any number of threads at once. It writes only if the bit changes.
  void set(size_t bit, bool value) {
    if (test(bit) == value) return;
    const uint64_t mask = uint64_t{1} << bit % 64;
    if (value) {
      words_[bit / 64].fetch_or(mask, std::memory_order_relaxed);
    } else {
      words_[bit / 64].fetch_and(~mask, std::memory_order_relaxed);
    }
  }

  // For one thread at a time. Returns how many bits of [begin, end) changed.
  size_t assign(size_t begin, size_t end, bool value) {
    size_t changed = 0;
    while (begin < end) {
      const size_t width = std::min(end - begin, 64 - begin % 64);
      const uint64_t mask = ~uint64_t{0} >> (64 - width) << (begin % 64);
      const uint64_t word = load(begin);
      const uint64_t differing = (value ? ~word : word) & mask;
      words_[begin / 64].store(word ^ differing, std::memory_order_relaxed);
      changed += static_cast<size_t>(std::popcount(differing));
      begin += width;
    }
    return changed;
  }

  // The first bit of [begin, end) that has the value, or `end`.
  size_t find(size_t begin, size_t end, bool value) const {
    while (begin < end) {
      const uint64_t word = load(begin);
      const uint64_t matching = (value ? word : ~word) >> (begin % 64);
      if (matching != 0) {
        return std::min(end, begin + static_cast<size_t>(std::countr_zero(matching)));
      }
      begin += 64 - begin % 64;
    }
    return end;
  }

 private:
  uint64_t load(size_t bit) const { return words_[bit / 64].load(std::memory_order_relaxed); }

  std::atomic<uint64_t>* words_ = nullptr;
};

}  // namespace ftgc::detail
