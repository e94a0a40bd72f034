#pragma once

#include <atomic>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include <ftgc/detail/cells.h>
#include <ftgc/detail/reading.h>
#include <ftgc/detail/type_of.h>
#include <ftgc/ref.h>

namespace ftgc {

namespace detail {

void finish_shared_construction(Header* object) noexcept;
void abandon_construction(Header* object) noexcept;

FTGC_INLINE void finish_construction(Header* object) noexcept {
  constexpr uint32_t fresh = Scheme::fresh_shared;
  // A constructor that lets a reference out changes the shared word first. Where the compiler can
  // see that none did, this store merges with the one in Object's constructor.
  if (__builtin_constant_p(object->shared_bits) && object->shared_bits == fresh) {
    object->shared_bits = fresh | flag::live;
    return;
  }
  {
    const Reading reading;  // another thread that takes a reference now waits for this to end
    if (object->shared().load(std::memory_order_acquire) == fresh) [[likely]] {
      return object->shared().store(fresh | flag::live, std::memory_order_release);
    }
  }
  finish_shared_construction(object);
}

}  // namespace detail

// Creates a T from `args`. The thread must be attached. This is a safepoint, and may run a
// collection before the constructor starts. Throws std::bad_alloc when memory has run out.
template <class T, class... Args>
FTGC_INLINE Ref<T> make(Args&&... args) {
  using Made = std::remove_cv_t<T>;
  static_assert(detail::Managed<Made>,
                "a managed type has ftgc::Object as a base: once, public, and not virtual");
  using detail::self;

  const size_t offset = detail::header_offset<Made>();
  detail::Header* const object = detail::allocate_cell(detail::type_of<Made>, offset);
  if constexpr (instrumented) detail::instrument::birth(object);
  detail::Header* const outer = std::exchange(self.constructing, object);
  try {
    ::new (reinterpret_cast<std::byte*>(object) - offset) Made(std::forward<Args>(args)...);
  } catch (...) {
    self.constructing = outer;
    detail::abandon_construction(object);
    throw;
  }
  self.constructing = outer;
  detail::finish_construction(object);
  return detail::Access::adopt<T>(object);
}

}  // namespace ftgc
