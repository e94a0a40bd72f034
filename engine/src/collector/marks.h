#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include <ftgc/detail/page.h>

#include "memory/arena.h"
#include "memory/layout.h"

namespace ftgc::detail {

// The collector's scratch: one byte for each 16 bytes of heap, so one for each object.
//
//    7                                 1   0
//   +-----------------------------------+---+
//   | count - edges from the set, mod 128 | m |   m: in the set, and not yet known to be reachable
//   +-----------------------------------+---+
//
// Subtracting an edge leaves `m` alone, so edges need no test for whether they leave the set: they
// turn one meaningless even byte into another. Between collections, every byte is even.
enum class Mark : uint8_t {
  black = 0,  // reachable; like any even byte, of no further interest
  white = 1,  // every reference is explained by the set
  grey = 3,   // reachable, and still to be traced; as is any other odd byte
};

inline constexpr int64_t residue_modulus = 128;
inline constexpr uint32_t one_reference = 2;

constexpr bool in_set(Mark mark) { return (static_cast<uint8_t>(mark) & 1) != 0; }
constexpr bool is_white(Mark mark) { return mark == Mark::white; }
constexpr bool is_grey(Mark mark) { return in_set(mark) && !is_white(mark); }

class Marks {
 public:
  Marks()
      : origin_(reinterpret_cast<uintptr_t>(arena().space().marks) -
                (reinterpret_cast<uintptr_t>(arena().space().heap) >> 4)) {}

  // For a thread that has the byte to itself.
  Mark& operator[](const Header* object) const {
    return *reinterpret_cast<Mark*>(origin_ + (reinterpret_cast<uintptr_t>(object) >> 4));
  }
  void add(const Header* object, uint32_t amount) const {
    (*this)[object] = static_cast<Mark>(static_cast<uint8_t>((*this)[object]) + amount);
  }

  // For markers, which race harmlessly: at worst two of them trace the same object.
  Mark load(const Header* object) const {
    return std::atomic_ref((*this)[object]).load(std::memory_order_relaxed);
  }
  void store(const Header* object, Mark mark) const {
    std::atomic_ref((*this)[object]).store(mark, std::memory_order_relaxed);
  }

 private:
  uintptr_t origin_;
};

using CellBuffer = Header* [max_cells_per_page];

// Which live objects of a type a collection could free. An immortal or frozen one is never in the
// set, so what it refers to has a reference from outside. A leaf is in it only if it may be unable
// to die by count.
inline constexpr uint32_t permanent = flag::immortal | flag::frozen;
constexpr uint32_t flags_of_interest(const Type& type) {
  return type.trace != nullptr ? flag::live : flag::annexed | flag::deferred;
}
constexpr bool is_candidate(const Type& type, uint32_t shared) {
  return (shared & (flag::live | permanent)) == flag::live &&
         (shared & flags_of_interest(type)) != 0;
}

// A run of a page's cells, as they were in the pause. It stays usable while the page's owner runs
// on.
struct Extent {
  explicit Extent(Page& of)
      : page(&of),
        type(of.type),
        owner(of.owner.load(std::memory_order_relaxed)),
        first(of.first),
        cells(of.formatted) {}

  std::span<Mark> marks(Marks all) const {
    return {&all[first], &all[advance(first, (cells - 1) * type->cell_size)] + 1};
  }

  // The cells whose marks satisfy `wanted`.
  template <class Wanted>
  Objects select(Marks all, CellBuffer& buffer, Wanted wanted) const {
    const size_t stride = type->cell_size;
    Header** next = buffer;
    Header* const end = advance(first, cells * stride);
    for (Header* cell = first; cell != end; cell = advance(cell, stride)) {
      if (wanted(all.load(cell))) *next++ = cell;
    }
    return {buffer, next};
  }

  Page* page;
  Type* type;
  const Heap* owner;
  Header* first;
  FieldMap fields = 0;  // that the teardown must empty in each unreachable object
  uint32_t cells;
  uint32_t members = 0;     // of the set; after marking, the unreachable ones
  uint32_t flags_seen = 0;  // of any member

  // The members are the objects of this age or younger, and any whose marks were made odd
  // beforehand.
  int8_t max_age = -1;
  bool has_picks = false;

  bool all_live = false;  // no constructor or destructor is running in it
  bool popular = false;   // some member's count does not fit its mark
  bool claimed = false;   // by a thread that tears it down
};
static_assert(sizeof(Extent) <= note_bytes_per_slice);

// The set under examination: the extents of its pages.
using PageSet = std::span<Extent>;

// Visits the objects whose marks satisfy `wanted`, in the extents that `relevant` picks, on this
// thread.
template <class Relevant, class Visit>
void for_each_marked(PageSet set, bool (*wanted)(Mark), Relevant relevant, Visit visit) {
  const Marks marks;
  for (const Extent& extent : set) {
    if (!relevant(extent)) continue;
    for (size_t index = 0; index < extent.cells; ++index) {
      Header* cell = advance(extent.first, index * extent.type->cell_size);
      if (wanted(marks[cell])) visit(cell);
    }
  }
}

template <class Relevant, class Visit>
void for_each_white(PageSet set, Relevant relevant, Visit visit) {
  for_each_marked(set, is_white, relevant, visit);
}

// For `relevant`: the extents where some member has one of these flags.
inline auto having(uint32_t flags) {
  return [flags](const Extent& extent) { return (extent.flags_seen & flags) != 0; };
}

template <class Visit>
void for_each_white(PageSet set, Visit visit) {
  for_each_white(set, [](const Extent&) { return true; }, visit);
}

}  // namespace ftgc::detail
