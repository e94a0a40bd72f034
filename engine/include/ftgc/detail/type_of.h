#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <ftgc/detail/cells.h>
#include <ftgc/detail/shared_count.h>
#include <ftgc/detail/type.h>
#include <ftgc/object.h>
#include <ftgc/tracer.h>

// Derives the engine's description of a type from the type itself.
namespace ftgc::detail {

// Deaths nest this deep; deeper ones wait in a list, so stack use is bounded.
inline constexpr uint32_t max_release_depth = 48;

// No two headers share 16 bytes, so the collector's table needs one entry for each 16.
inline constexpr size_t min_cell_size = 16;

template <class T>
concept Managed = requires(T* derived, Object* base) {
  base = derived;
  static_cast<T*>(base);
};

// A type that declares its own, however badly, no longer shows Object's.
template <class T>
concept Leaf = requires { requires std::same_as<decltype(&T::trace), decltype(&Object::trace)>; };
template <class T>
concept WithoutFinalizer =
    requires { requires std::same_as<decltype(&T::finalize), decltype(&Object::finalize)>; };

template <class T>
consteval std::string_view name_of() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  const size_t begin = signature.find("T = ") + 4;
  const size_t end = signature.find(';', begin);  // g++ goes on to list its aliases
  return signature.substr(begin,
                          (end == std::string_view::npos ? signature.size() - 1 : end) - begin);
}

// Folds to a constant. The address is never read: the base is not virtual.
template <class T>
FTGC_INLINE size_t header_offset() noexcept {
  constexpr uintptr_t anywhere = uintptr_t{1} << 32;
  return reinterpret_cast<uintptr_t>(header_of(reinterpret_cast<T*>(anywhere))) - anywhere;
}

template <class T>
FTGC_INLINE void destroy(Header* object) noexcept {
  if constexpr (!std::is_trivially_destructible_v<T>) {
    object->bury();
    object_at<T>(object)->T::~T();
  }
}

template <class T>
void drop(Header* object) noexcept {
  if constexpr (!WithoutFinalizer<T>) {
    return die(object);
  } else if constexpr (!std::is_trivially_destructible_v<T>) {
    if (self.release_depth >= max_release_depth) [[unlikely]] {
      return die(object);
    }
    ++self.release_depth;
    destroy<T>(object);
    --self.release_depth;
  }
  free_cell(object);
}

template <class T>
consteval auto trace_function() -> decltype(Type::trace) {
  if constexpr (Leaf<T>) {
    return nullptr;
  } else {
    static_assert(
        requires(T& object, Tracer& visit) {
          { object.trace(visit) } -> std::same_as<void>;
        }, "trace must be one public member function: void trace(ftgc::Tracer& visit)");
    return trace_all<T>;
  }
}

template <class T>
consteval auto finalize_function() -> decltype(Type::finalize) {
  if constexpr (WithoutFinalizer<T>) {
    return nullptr;
  } else {
    static_assert(
        requires(T& object) {
          { object.finalize() } -> std::same_as<void>;
        }, "finalize must be one public member function: void finalize()");
    return [](Header* object) { object_at<T>(object)->T::finalize(); };
  }
}

template <class T>
void destroy_all(Objects objects) noexcept {
  for (Header* object : objects) destroy<T>(object);
}

template <class T>
void throw_pointer() {
  throw static_cast<T*>(nullptr);
}

template <class T>
inline constinit Type type_of{
    .drop = drop<T>,
    .trace = trace_function<T>(),
    .destroy = destroy_all<T>,
    .finalize = finalize_function<T>(),
    .throw_pointer = throw_pointer<T>,
    .name = name_of<T>(),
    .cell_size = sizeof(T) < min_cell_size ? min_cell_size : sizeof(T),
    .alignment = alignof(T),
};

}  // namespace ftgc::detail
