// Memory and threads under the Boehm-Demers-Weiser collector.
#pragma once

#include <gc/gc.h>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace bench::boehm {

inline constexpr std::size_t granule = 2 * sizeof(void*);
inline constexpr std::size_t largest_listed = 16 * granule;

// This thread's free lists, by size in granules, in memory that the collector scans. Null until the
// thread has joined.
inline constinit thread_local void** free_lists = nullptr;

// Registers this thread until it ends.
void join();

// A full collection, even while automatic ones are off.
void collect();

inline void* checked(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// GC_malloc keeps free lists for each thread too, but reaches them through calls.
template <std::size_t size>
void* allocate_scanned() {
  if constexpr (size > largest_listed) {
    return checked(GC_malloc(size));
  } else {
    void*& list = free_lists[(size + granule - 1) / granule];
    if (list == nullptr) [[unlikely]] {
      list = checked(GC_malloc_many(size));
    }
    void* const cell = list;
    list = std::exchange(GC_NEXT(cell), nullptr);
    return cell;
  }
}

enum class Holder { object, program };

// An object's memory is collected with it. The program's is a root until it is freed.
template <class T, Holder holder>
struct Allocator {
  using value_type = T;
  template <class U>
  struct rebind {  // NOLINT(readability-identifier-naming): the standard's name
    using other = Allocator<U, holder>;
  };

  Allocator() = default;
  template <class U>
  Allocator(const Allocator<U, holder>& /*other*/) {}
  bool operator==(const Allocator&) const = default;

  T* allocate(std::size_t count) {
    constexpr bool plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;
    constexpr auto get = holder == Holder::program ? GC_malloc_uncollectable
                         : plain                   ? GC_malloc_atomic
                                                   : GC_malloc;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer
    return static_cast<T*>(checked(get(count * sizeof(T))));
  }
  void deallocate(T* memory, std::size_t /*count*/) { GC_free(static_cast<void*>(memory)); }
};

template <class T>
using ArrayAllocator = Allocator<T, Holder::object>;
template <class T>
using RootAllocator = Allocator<T, Holder::program>;

}  // namespace bench::boehm
