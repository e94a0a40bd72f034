#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <type_traits>

#include <ftgc/detail/build.h>
#include <ftgc/detail/tally.h>

namespace ftgc::detail {

// The eight bytes that every managed object carries.
//
//    63           48 47          32 31           16 15 14 13     0
//   +---------------+--------------+---------------+-----+--------+
//   |   owner tag   | local count  | shared count  | age | flags  |
//   +---------------+--------------+---------------+-----+--------+
//   |  the local word: the owner's |  the shared word: anyone's,  |
//   |  plain loads and stores      |  by atomic read-modify-write |
//
// The references to an object number local + shared + what has spilled. The shared count is
// signed: it goes negative when others drop references that the owner counted.
//
// A free cell holds the address of the next one instead. An address has no owner tag and none of
// the lowest three flags, so a free cell reads as an object that nobody may touch.
static_assert(std::endian::native == std::endian::little && sizeof(void*) == 8,
              "ftgc needs a 64-bit little-endian machine");

namespace flag {
inline constexpr uint32_t live = 1U << 0;       // between constructor and destructor: may be traced
inline constexpr uint32_t published = 1U << 1;  // reachable without a count, by a lock-free load
inline constexpr uint32_t touched = 1U << 2;    // the local count may not be the whole count
inline constexpr uint32_t annexed = 1U << 3;    // has weak references or actions
inline constexpr uint32_t locked = 1U << 4;
inline constexpr uint32_t parked = 1U << 5;   // a thread sleeps until the lock is released
inline constexpr uint32_t escaped = 1U << 6;  // its constructor took a reference to it
inline constexpr uint32_t finalized = 1U << 7;

// Only attached threads change these, so a pause can store their byte, which holds the age too.
inline constexpr uint32_t merged = 1U << 8;    // has no owner; the shared count is the count
inline constexpr uint32_t queued = 1U << 9;    // the owner's queue holds a reference
inline constexpr uint32_t spilled = 1U << 10;  // part of the count is in the spill table
inline constexpr uint32_t immortal = 1U << 11;
inline constexpr uint32_t deferred = 1U << 12;
inline constexpr uint32_t frozen = 1U << 13;
}  // namespace flag

inline constexpr int age_shift = 14;
inline constexpr int shared_shift = 16;
inline constexpr uint32_t shared_one = 1U << shared_shift;
inline constexpr uint32_t flag_mask = (1U << age_shift) - 1;
inline constexpr uint32_t age_mask = 3U << age_shift;
inline constexpr uint32_t count_mask = ~(age_mask | flag_mask);

inline constexpr int tag_shift = 16;
inline constexpr uint32_t local_limit = 0x1fff;
inline constexpr uint32_t max_threads = 8192;

namespace tag {
inline constexpr uint32_t uncounted = 1U << tag_shift;  // immortal, or being destroyed
inline constexpr uint32_t ownerless = 2U << tag_shift;
inline constexpr uint32_t first_thread = 3U << tag_shift;
inline constexpr uint32_t first_deferred = 0x4100U << tag_shift;  // the whole word is an index
inline constexpr uint32_t postponed = 0x8000U << tag_shift;  // dead; the tag's low bits hold flags
inline constexpr uint32_t detached = 0xffffU << tag_shift;   // a thread's, never an object's
}  // namespace tag
static_assert(tag::first_thread + (max_threads << tag_shift) <= tag::first_deferred);

constexpr int32_t shared_count(uint32_t shared) {
  return static_cast<int32_t>(shared) >> shared_shift;
}
constexpr int age_of(uint32_t shared) { return static_cast<int>((shared & age_mask) >> age_shift); }
constexpr uint32_t ageless(uint32_t shared) { return shared & ~age_mask; }
constexpr uint32_t with_age(uint32_t shared, int age) {
  return ageless(shared) | static_cast<uint32_t>(age) << age_shift;
}
constexpr uint32_t local_count(uint32_t local) { return local & ((1U << tag_shift) - 1); }
constexpr bool is_thread_tag(uint32_t local) {
  return tag::first_thread <= local && local < tag::first_deferred;
}
constexpr uint32_t owner_tag(uint32_t local) { return local - local_count(local); }

struct alignas(8) Header {
  using Word = std::conditional_t<instrumented, TalliedWord, std::atomic_ref<uint32_t>>;
  using Whole [[gnu::may_alias]] = uint64_t;

  // Named directly only where no other thread can reach the object.
  uint32_t shared_bits;
  uint32_t local_bits;

  FTGC_INLINE Word shared() noexcept { return Word(shared_bits); }
  FTGC_INLINE Word local() noexcept { return Word(local_bits); }
  FTGC_INLINE bool has(uint32_t flags) noexcept {
    return (shared().load(std::memory_order_relaxed) & flags) != 0;
  }

  // Both words at once, for a dead object that a late lock-free load may still look at.
  FTGC_INLINE uint64_t whole() noexcept {
    return __atomic_load_n(reinterpret_cast<Whole*>(this), __ATOMIC_RELAXED);
  }
  FTGC_INLINE void overwrite(uint64_t whole) noexcept {
    __atomic_store_n(reinterpret_cast<Whole*>(this), whole, __ATOMIC_RELAXED);
  }

  // In a pause. A detached thread may be at the lock, in the other byte of flags.
  FTGC_INLINE void set_age(uint32_t shared, int age) noexcept {
    __atomic_store_n(reinterpret_cast<uint8_t*>(&shared_bits) + 1,
                     static_cast<uint8_t>(with_age(shared, age) >> 8), __ATOMIC_RELAXED);
  }

  // Gives a dead object a count again. Release: a late load that takes a reference will see that
  // its slot has been emptied.
  void restart(uint32_t local, uint32_t shared) noexcept {
    __atomic_store_n(reinterpret_cast<Whole*>(this), uint64_t{local} << 32 | shared,
                     __ATOMIC_RELEASE);
  }

  // From here on the object is not traced, and copying a reference to it counts nothing.
  FTGC_INLINE void bury() noexcept { overwrite(uint64_t{tag::uncounted} << 32); }

  FTGC_INLINE Header* next_free() noexcept { return reinterpret_cast<Header*>(whole()); }
  FTGC_INLINE void link(Header* next) noexcept { overwrite(reinterpret_cast<uintptr_t>(next)); }
};

}  // namespace ftgc::detail
