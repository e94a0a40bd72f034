#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include <ftgc/detail/keys.h>
#include <ftgc/detail/slot_array.h>
#include <ftgc/tracer.h>

namespace ftgc::detail {

// A hash table from keys to pointers that are not null, for one writer at a time and any number of
// lock-free readers. It owns its keys; what the pointers mean is its user's business.
template <class Key, class Hash, class Equal>
class Table {
  using Array = SlotArray<Key>;
  static constexpr bool keys_are_refs = is_a<Key, Ref>;

 public:
  using Lookup = LookupKey<Key, Hash, Equal>;
  using Slot = TableSlot<Key>;

  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  // Each table mixes differently. Otherwise, filling one in the order of another would pile every
  // entry up at its front.
  FTGC_INLINE uint64_t hash(Lookup key) const {
    uint64_t mixed = (Hash()(key) ^ reinterpret_cast<uintptr_t>(this)) * golden;
    mixed = (mixed ^ mixed >> 32) * golden;
    return hash_in(mixed) | (serial_mask + 1);
  }

  // Readers

  // Inside a Reading: the value, or null. A Ref key is matched by identity alone.
  FTGC_INLINE void* find(uint64_t hash, Lookup key) const {
    Array* array = array_.load(std::memory_order_acquire);
    if (array == nullptr) [[unlikely]] {
      return nullptr;
    }
    void* value = nullptr;
    const Slot* found = array->probe(hash, [&](const Slot& slot) {
      if constexpr (keys_are_refs) {
        const uintptr_t word = slot.cell.word.load(std::memory_order_acquire);
        value = slot.value.load(std::memory_order_acquire);
        return KeyCell<Key>::object_in(word) == header_of(key) && value != nullptr &&
               slot.cell.word.load(std::memory_order_relaxed) == word;
      } else {
        value = slot.value.load(std::memory_order_acquire);
        return Equal()(slot.cell.key, key);
      }
    });
    return found != nullptr ? value : nullptr;
  }

  // Returns `read(hash, key)`, which uses `find`. If that gives nothing and keys compare by value,
  // it tries again with the equal object that the table holds.
  template <class Read>
  FTGC_INLINE auto look_up(Lookup key, Read read) const {
    const uint64_t mixed = hash(key);
    auto result = read(mixed, key);
    if constexpr (keys_are_refs && !std::is_same_v<Equal, PlainEqual>) {
      for (TableCursor cursor{mixed, mixed | serial_mask}; !result;) {
        const std::optional<Key> stored = next_key(cursor);
        if (!stored) break;
        if (Equal()(*stored, key)) return read(mixed, *stored);
      }
    }
    return result;
  }

  // The start moves with each erasure. Otherwise, evicting the first entry again and again would
  // leave only the greatest hashes, all in one run of slots.
  TableCursor first() const noexcept {
    const uint64_t start = start_;
    return {.next = start, .wrap = start};
  }

  // A copy of the next key.
  std::optional<Key> next_key(TableCursor& cursor) const {
    std::optional<Key> key = least_key(cursor.next, cursor.last);
    if (key || cursor.wrap == 0) return key;
    cursor = {.last = cursor.wrap - 1};
    return least_key(cursor.next, cursor.last);
  }

  // The writer

  size_t size() const noexcept { return size_.load(std::memory_order_acquire); }
  size_t bytes() const noexcept { return array() != nullptr ? array()->bytes : 0; }

  // The live slot with an equal key, or null.
  Slot* locate(uint64_t hash, Lookup key) const {
    return probe(hash, [&](const Slot& slot) { return slot.live() && holds(slot, key); });
  }

  Slot* locate_value(uint64_t hash, const void* value) const {
    return probe(hash, [&](const Slot& slot) { return slot.value.load() == value; });
  }

  // A slot that holds the key and no value yet, for `fill`. The key must be absent. All that can
  // fail does so here, and changes nothing that a reader can see.
  Slot& prepare(uint64_t hash, Lookup key, Retiring& outgrown) {
    if constexpr (keys_are_refs) {
      if (!key) throw std::invalid_argument("ftgc: a null Ref cannot be a key");
    }
    // Without this, a key that comes and goes would leave an ever longer run of erased slots.
    const auto reusable = [&](const Slot& slot) {
      return !slot.live() && (keys_are_refs || holds(slot, key));
    };
    if (Slot* slot = probe(hash, reusable)) return *slot;

    Slot* slot = array() != nullptr && homes_for(used_) < array()->homes()
                     ? array()->first_unused(hash)
                     : nullptr;
    if (slot == nullptr) {
      outgrown = rebuild(homes_for(size()) * 3 / 2 + min_homes, hash);
      slot = array()->first_unused(hash);
    }
    const uint64_t tag = unused_tag(hash);
    if constexpr (!keys_are_refs) array()->construct_key(*slot, key);
    slot->tag.store(tag, std::memory_order_release);
    ++used_;
    return *slot;
  }

  void fill(Slot& slot, Lookup key, void* value) noexcept {
    if constexpr (keys_are_refs) {
      publish(header_of(key));
      retain(header_of(key));
      slot.cell.exchange(header_of(key));
    }
    slot.value.store(value, std::memory_order_release);
    size_.store(size() + 1, std::memory_order_release);
  }

  // Returns the value. A Ref key goes to `key`, for the caller to release after its lock.
  void* erase(Slot& slot, Ref<Object>& key) noexcept {
    void* value = slot.value.load(std::memory_order_relaxed);
    slot.value.store(nullptr, std::memory_order_release);
    if constexpr (keys_are_refs) key = Access::adopt<Object>(slot.cell.exchange(nullptr));
    start_ = hash_in(start_ + golden);
    size_.store(size() - 1, std::memory_order_release);
    return value;
  }

  Retiring reserve(size_t count) {
    if (count > PTRDIFF_MAX / 4) throw std::length_error("ftgc: cannot reserve that many entries");
    const size_t homes = array() != nullptr ? array()->homes() : 0;
    return homes_for(count) > homes ? rebuild(homes_for(count) + min_homes, 0) : nullptr;
  }

  Retiring shrink_if_sparse() noexcept {
    if (array() == nullptr || array()->homes() <= 16 * (size() + min_homes)) return nullptr;
    // The last attempt may have been too crowded. Half of what has been there since must go first.
    if (size() > used_ / 2) return nullptr;
    try {
      return rebuild(homes_for(size()) * 3 / 2 + min_homes, 0);
    } catch (...) {
      return nullptr;  // the larger array still serves
    }
  }

  // What a table held. Readers may still be looking at it, so it is only read.
  class Contents {
   public:
    Contents() = default;
    explicit Contents(Array* array) : array_(array) {}

    // Calls `visit(value, key)` for each entry; the key is null unless keys are references.
    template <class Visit>
    void for_each(Visit visit) const {
      if (array_ == nullptr) return;
      for (Slot& slot : *static_cast<Array*>(array_.get())) {
        if (!slot.live()) continue;
        Header* key = nullptr;
        if constexpr (keys_are_refs) key = slot.cell.object();
        visit(slot.value.load(std::memory_order_relaxed), key);
      }
    }

   private:
    Retiring array_;
  };

  // Empties the table. The references in the keys become the caller's.
  Contents take_all() noexcept {
    Contents contents(array());
    array_.store(nullptr, std::memory_order_release);
    size_.store(used_ = 0, std::memory_order_release);
    return contents;
  }

  // Reports the keys, and passes each value's slot to `trace_value`.
  template <class TraceValue>
  void trace(Tracer& visit, TraceValue trace_value) noexcept {
    if (array() == nullptr) return;
    for (Slot& slot : *array()) {
      if (!slot.live()) continue;
      if constexpr (keys_are_refs) {
        Header* key = slot.cell.object();
        if (key != nullptr && visit.report(key, &slot.cell)) slot.cell.exchange(nullptr);
      }
      trace_value(slot.value);
    }
  }

 private:
  static constexpr uint64_t golden = 0x9e37'79b9'7f4a'7c15;
  static constexpr size_t min_homes = 6;
  static constexpr ptrdiff_t max_distance_after_shrinking = 128;

  // The fewest that hold so many. Half full keeps probes short; once a table is beyond the caches,
  // the miss costs more than the probe, and two thirds saves memory.
  static constexpr size_t homes_for(size_t entries) {
    constexpr size_t cached = size_t{1} << 16;
    return entries + (entries < cached ? entries : (entries + cached) / 2);
  }

  Array* array() const noexcept { return array_.load(std::memory_order_relaxed); }

  // A copy of the key with the least tag in [position, last]. Moves the position past that tag.
  std::optional<Key> least_key(uint64_t& position, uint64_t last) const {
    const Attached attached;
    for (Slot* slot = nullptr;;) {
      uint64_t after = 0;
      const auto search = [&] {
        Array* array = array_.load(std::memory_order_acquire);
        slot = array != nullptr ? array->least_between(position, last) : nullptr;
        if (slot != nullptr) after = slot->tag.load(std::memory_order_relaxed) + 1;
        return slot != nullptr;
      };
      if constexpr (keys_are_refs) {
        Header* key = retain_found([&] { return search() ? slot->cell.object() : nullptr; });
        if (key == nullptr && slot == nullptr) return std::nullopt;
        position = after;
        if (key != nullptr) return Access::adopt<typename Key::element_type>(key);
      } else {
        const Reading reading;
        if (!search()) return std::nullopt;
        position = after;
        return slot->cell.key;
      }
    }
  }

  template <class Match>
  Slot* probe(uint64_t hash, Match match) const {
    return array() != nullptr ? array()->probe(hash, match) : nullptr;
  }

  static bool holds(const Slot& slot, Lookup key) {
    if constexpr (!keys_are_refs) {
      return Equal()(slot.cell.key, key);
    } else if constexpr (std::is_same_v<Equal, PlainEqual>) {
      return slot.cell.object() == header_of(key);
    } else {
      return Equal()(ref(object_at<typename Key::element_type>(slot.cell.object())), key);
    }
  }

  // One past the greatest serial number of this hash, or else the next that is free. The very last
  // is never used, so a position just past a tag has the same hash.
  uint64_t unused_tag(uint64_t hash) const {
    uint64_t serial = 0;
    probe(hash, [&](const Slot& slot) {
      const uint64_t next = (slot.tag.load(std::memory_order_relaxed) & serial_mask) + 1;
      if (next > serial) serial = next;
      return false;
    });
    if (serial < serial_mask) return hash | serial;
    for (uint64_t tag = hash; tag < (hash | serial_mask); ++tag) {
      if (!probe(hash, [&](const Slot& slot) { return slot.tag.load() == tag; })) return tag;
    }
    throw std::length_error("ftgc: more than a million keys of one table have the same hash");
  }

  // Moves to a new array without the erased slots, with room for an entry with the hash `incoming`.
  // Keys are copied, because readers may be comparing the old ones.
  Retiring rebuild(size_t homes, uint64_t incoming) {
    for (size_t spare = homes < 64 ? Array::min_spare : 32;;) {
      typename Array::Owner fresh = Array::create(homes, spare);
      const Copy outcome = copy_into(*fresh);
      if (outcome == Copy::crowded) {
        homes = 4 * homes < array()->homes() ? 4 * homes : array()->homes();
      } else if (outcome == Copy::overran || fresh->first_unused(incoming) == nullptr) {
        spare *= 2;
      } else {
        Retiring old(array());
        array_.store(fresh.release(), std::memory_order_release);
        used_ = size();
        return old;
      }
    }
  }

  // Erasing in the order of iteration leaves neighbouring hashes, which a smaller array would
  // crowd.
  enum class Copy { done, overran, crowded };

  Copy copy_into(Array& fresh) const {
    if (array() == nullptr) return Copy::done;
    const bool shrinking = fresh.homes() < array()->homes();
    for (Slot& from : *array()) {
      if (!from.live()) continue;
      const uint64_t tag = from.tag.load(std::memory_order_relaxed);
      Slot* to = fresh.first_unused(hash_in(tag));
      if (to == nullptr) return Copy::overran;
      if (shrinking && to - fresh.home(hash_in(tag)) > max_distance_after_shrinking)
        return Copy::crowded;
      if constexpr (keys_are_refs) {
        to->cell.exchange(from.cell.object());
      } else {
        fresh.construct_key(*to, from.cell.key);
      }
      to->tag.store(tag, std::memory_order_relaxed);
      to->value.store(from.value.load(std::memory_order_relaxed), std::memory_order_relaxed);
    }
    return Copy::done;
  }

  std::atomic<Array*> array_ = nullptr;
  std::atomic<size_t> size_ = 0;
  size_t used_ = 0;  // live and erased slots
  Relaxed<uint64_t> start_;
};

}  // namespace ftgc::detail
