#pragma once

#include <cstddef>
#include <type_traits>

#include <ftgc/detail/context.h>
#include <ftgc/detail/header.h>
#include <ftgc/detail/scheme.h>

namespace ftgc {

class Tracer;

namespace detail {
[[noreturn]] void refuse_construction();
}

// The base of every managed type: public, not virtual, at any offset. Create objects with `make`;
// constructing one anywhere else throws std::logic_error.
class Object {
 public:
  FTGC_INLINE Object() {
    if (&header_ != detail::self.constructing) [[unlikely]] {
      detail::refuse_construction();
    }
    header_.shared_bits = detail::Scheme::fresh_shared;
    header_.local_bits = detail::Scheme::fresh_local();
  }

  // A copy is a new object: it shares no count, lock or weak reference with the original.
  Object(const Object& /*original*/) : Object() {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned
  Object& operator=(const Object& /*original*/) noexcept { return *this; }

  // Hide this to report each reference that the object owns, once. Without it the type is a leaf,
  // which the collector never looks at. It runs while the world is stopped, on any thread. It may
  // read the objects that its references lead to, but must not copy or drop a reference, allocate,
  // or wait.
  void trace(Tracer& /*visit*/) const noexcept {}

  // Hide this to run code once before the object is destroyed, while all it reaches is whole.
  void finalize() const noexcept {}

  static void* operator new(size_t) = delete;    // write ftgc::make<T>(...)
  static void* operator new[](size_t) = delete;  // write ftgc::make<T>(...)

 private:
  detail::Header header_;
};

namespace detail {

static_assert(std::is_standard_layout_v<Object> && sizeof(Object) == sizeof(Header));

FTGC_INLINE Header* header_of(const Object* object) noexcept {
  return reinterpret_cast<Header*>(const_cast<Object*>(object));
}

template <class T>
FTGC_INLINE T* object_at(Header* header) noexcept {
  return static_cast<T*>(reinterpret_cast<Object*>(header));
}

}  // namespace detail
}  // namespace ftgc
