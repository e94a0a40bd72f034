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
#include <ftgc/size.h>
#include <ftgc/tracer.h>

// Derives the engine's description of a type from the type itself.
namespace ftgc::detail {

class WeakContainer;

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
concept HasValue = requires(const T& object) {
  { object.hash() } -> std::convertible_to<size_t>;
  { object == object } -> std::convertible_to<bool>;
};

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
  if constexpr (instrumented) instrument::death(object);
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
  } else {
    destroy<T>(object);
  }
  free_cell(object);
}

template <class T>
concept Traces = requires(T& object, Tracer& visit) {
  { object.trace(visit) } -> std::same_as<void>;
};
template <class T>
concept Finalizes = requires(T& object) {
  { object.finalize() } -> std::same_as<void>;
};

template <class T>
consteval Type describe() {
  static_assert(Leaf<T> || Traces<T>,
                "trace must be one public member function: void trace(ftgc::Tracer& visit)");
  static_assert(WithoutFinalizer<T> || Finalizes<T>,
                "finalize must be one public member function: void finalize()");
  Type type;
  type.drop = drop<T>;
  type.destroy = [](Objects objects) noexcept {
    for (Header* object : objects) destroy<T>(object);
  };
  type.throw_pointer = [] { throw static_cast<T*>(nullptr); };
  type.name = name_of<T>();
  type.cell_size = sizeof(T) < min_cell_size ? min_cell_size : sizeof(T);
  type.alignment = alignof(T);

  if constexpr (!Leaf<T> && Traces<T>) {
    type.trace = trace_all<T>;
    type.survey = survey_all<T>;
  }
  if constexpr (!WithoutFinalizer<T> && Finalizes<T>) {
    type.finalize = [](Header* object) { object_at<T>(object)->T::finalize(); };
  }
  if constexpr (std::is_base_of_v<ExternalBytes, T>) {
    static_assert(std::is_convertible_v<T*, ExternalBytes*>,
                  "ftgc::ExternalBytes must be a public base");
    type.external_bytes = [](Header* object) noexcept {
      return static_cast<ExternalBytes*>(object_at<T>(object))->external_bytes();
    };
  }
  if constexpr (HasValue<T>) {
    type.hash = [](Header* object) -> size_t { return object_at<const T>(object)->hash(); };
    type.equal = [](Header* a, Header* b) -> bool {
      return *object_at<const T>(a) == *object_at<const T>(b);
    };
  }
  if constexpr (std::is_base_of_v<WeakContainer, T>) {
    type.watcher = [](Header* object) noexcept -> Watcher& {
      return watcher_of(*object_at<T>(object));
    };
  }
  return type;
}

template <class T>
inline constinit Type type_of = describe<T>();

}  // namespace ftgc::detail
