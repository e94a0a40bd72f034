#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include <ftgc/detail/keys.h>
#include <ftgc/detail/retired.h>

namespace ftgc::detail {

// An entry's tag is its hash, with a serial number in the low bits that sets it apart from entries
// with the same hash. It is never zero, and stays the same when the entry moves to a new array.
inline constexpr uint64_t serial_mask = (uint64_t{1} << 20) - 1;

constexpr uint64_t hash_in(uint64_t tag) { return tag & ~serial_mask; }

// An iteration: the tags in [next, last], and then those below `wrap`.
struct TableCursor {
  bool operator==(const TableCursor&) const = default;

  // Of the key that was found last.
  uint64_t hash() const { return hash_in(next); }

  uint64_t next = 0;
  uint64_t last = UINT64_MAX;
  uint64_t wrap = 0;
};

template <class Key>
struct TableSlot {
  std::atomic<uint64_t> tag;  // zero until the slot is first used
  std::atomic<void*> value;   // null once erased
  KeyCell<Key> cell;

  bool live() const noexcept { return value.load(std::memory_order_acquire) != nullptr; }
};

// Open addressing with linear probing. An entry never moves within its array. Probing does not
// wrap: it runs on into spare slots, of which the last is always unused.
//
// Homes follow the order of hashes, so "the next entry by tag" is always near, and means the same
// in every array. That is what lets an iteration outlive any number of resizes.
template <class Key>
class alignas(std::max_align_t) SlotArray : public Retirable {
 public:
  using Slot = TableSlot<Key>;
  static_assert(alignof(Slot) <= alignof(std::max_align_t), "a key cannot be over-aligned");

  static constexpr size_t min_spare = 3;

  struct Destroy {
    void operator()(SlotArray* array) const noexcept { destroy_array(array); }
  };
  using Owner = std::unique_ptr<SlotArray, Destroy>;

  static Owner create(size_t homes, size_t spare) {
    if (homes > PTRDIFF_MAX / 4 / sizeof(Slot)) throw std::bad_alloc();
    const size_t size = sizeof(SlotArray) + (homes + spare) * sizeof(Slot);
    return Owner(new (allocate_zeroed(size)) SlotArray(size, homes, spare));
  }

  size_t homes() const noexcept { return homes_; }
  size_t spare() const noexcept { return spare_; }

  Slot* begin() noexcept { return reinterpret_cast<Slot*>(this + 1); }
  Slot* end() noexcept { return begin() + homes_ + spare_ - 1; }

  FTGC_INLINE Slot* home(uint64_t hash) noexcept {
    return begin() + static_cast<size_t>(static_cast<__uint128_t>(hash) * homes_ >> 64);
  }

  // The first slot with this hash that satisfies `match`, or null.
  template <class Match>
  FTGC_INLINE Slot* probe(uint64_t hash, Match match) {
    // Most entries are at their home or next to it, but which cannot be predicted, so this step
    // takes no branch. To step over an unused slot does no harm.
    Slot* slot = home(hash);
    slot += static_cast<size_t>((slot->tag.load(std::memory_order_relaxed) ^ hash) > serial_mask);
    for (;; ++slot) {
      const uint64_t tag = slot->tag.load(std::memory_order_acquire);
      if ((tag ^ hash) <= serial_mask && match(*slot)) [[likely]] {
        return slot;
      }
      if (tag == 0) return nullptr;
    }
  }

  // Null if the probe runs out of spare slots.
  Slot* first_unused(uint64_t hash) noexcept {
    Slot* slot = home(hash);
    while (slot->tag.load(std::memory_order_relaxed) != 0) ++slot;
    return slot != end() ? slot : nullptr;
  }

  // The live slot with the least tag in [from, to], or null. Nothing after an unused slot can have
  // a home, and so a tag, as small as something before it.
  Slot* least_between(uint64_t from, uint64_t to) noexcept {
    Slot* least = nullptr;
    Slot* const last_home = home(hash_in(to));
    for (Slot* slot = home(hash_in(from));; ++slot) {
      const uint64_t tag = slot->tag.load(std::memory_order_acquire);
      if (tag == 0) {
        if (least != nullptr || slot >= last_home) return least;
      } else if (from <= tag && tag <= to && slot->live()) {
        least = slot;
        to = tag;
      }
    }
  }

  // What a string or a vector owns counts as the array's, since it lasts as long.
  template <class Source>
  void construct_key(Slot& slot, const Source& source) {
    [[maybe_unused]] const Key& key = *std::construct_at(&slot.cell.key, source);
    if constexpr (requires { key.capacity() * sizeof *key.data(); })
      bytes += key.capacity() * sizeof *key.data();
  }

 private:
  SlotArray(size_t size, size_t homes, size_t spare)
      : Retirable{destroy_array, size}, homes_(homes), spare_(spare) {}

  static void destroy_array(Retirable* block) noexcept {
    if constexpr (!is_a<Key, Ref> && !std::is_trivially_destructible_v<Key>) {
      for (Slot& slot : *static_cast<SlotArray*>(block)) {
        if (slot.tag.load(std::memory_order_relaxed) != 0) std::destroy_at(&slot.cell.key);
      }
    }
    std::free(block);
  }

  size_t homes_;
  size_t spare_;
};

}  // namespace ftgc::detail
