#pragma once

#include <cstddef>
#include <cstdint>

#include <ftgc/ref.h>

namespace ftgc {

enum class CountState {
  owned,     // a thread counts in `local`
  queued,    // and has been asked to merge; the request holds one reference
  merged,    // every thread counts in `shared`
  deferred,  // each thread counts privately; `shared` is the sum
  immortal,
};

// An object's counts. While other threads copy and drop references, it is only a sample.
struct Counts {
  uint32_t owner = 0;  // the owner's `thread_tag()`, or zero if it has none
  int64_t local = 0;
  int64_t shared = 0;  // negative if other threads dropped references that the owner counted
  CountState state = CountState::merged;
};

// What `refcount` gives for an immortal object.
inline constexpr size_t immortal_refcount = SIZE_MAX;

namespace detail {
Counts counts(Header* object) noexcept;
size_t refcount(Header* object) noexcept;
void make_immortal(Header* object) noexcept;
void defer_counts(Header* object);
}  // namespace detail

// The number under which this thread owns objects. It is reused after the thread has ended.
uint32_t thread_tag();

template <class T>
Counts counts(const Ref<T>& object) noexcept {
  return object ? detail::counts(detail::header_of(object)) : Counts{};
}

// The number of references that the program holds; zero for null.
template <class T>
size_t refcount(const Ref<T>& object) noexcept {
  return object ? detail::refcount(detail::header_of(object)) : 0;
}

// Stops counting for good. The object never dies, and neither does what it refers to.
template <class T>
void make_immortal(const Ref<T>& object) noexcept {
  if (object) detail::make_immortal(detail::header_of(object));
}

// For an object that many threads copy: each counts privately from now on, so copies write nothing
// shared. In return it dies only at a collection, even if it is a leaf.
template <class T>
void defer_counts(const Ref<T>& object) {
  if (object) detail::defer_counts(detail::header_of(object));
}

template <class T>
bool is_immortal(const Ref<T>& object) noexcept {
  return object && detail::header_of(object)->has(detail::flag::immortal);
}

}  // namespace ftgc
