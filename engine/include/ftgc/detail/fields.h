#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// The shapes of field that a Tracer looks into. They are recognised by what they offer, so this
// header needs none of the standard containers.
namespace ftgc {

class Object;
class Tracer;
template <class T>
class Ref;
template <class T>
class AtomicRef;
template <class T>
class Weak;

namespace detail {

template <class T, template <class> class Template>
inline constexpr bool is_a = false;
template <class T, template <class> class Template>
inline constexpr bool is_a<Template<T>, Template> = true;

template <class T>
concept StrongField = is_a<T, Ref> || is_a<T, AtomicRef>;

// A plain struct, held by value, with a trace() of its own.
template <class T>
concept PartField =
    requires(T& part, Tracer& visit) { part.trace(visit); } && !std::is_base_of_v<Object, T>;

template <class T>
concept RangeField = std::is_array_v<T> || requires(T& range) { range.begin() != range.end(); };

// std::optional and std::unique_ptr: they own what they point to. std::shared_ptr does not.
template <class T>
concept OptionalField = requires(T& optional) {
  *optional;
} && (requires(T& optional) { optional.has_value(); } || requires { typename T::deleter_type; });

template <class T>
concept TupleField = requires { std::tuple_size<T>::value; };

template <class T>
concept VariantField = requires(T& variant) { variant.valueless_by_exception(); };

template <class T>
consteval bool holds_references();

template <template <class...> class Product, class... Members>
consteval bool any_holds_references(const Product<Members...>* /*product*/) {
  return (holds_references<std::remove_cv_t<Members>>() || ...);
}

template <class T>
consteval bool holds_references() {
  if constexpr (StrongField<T> || is_a<T, Weak> || PartField<T>) {
    return true;
  } else if constexpr (std::is_array_v<T>) {
    return holds_references<std::remove_cv_t<std::remove_extent_t<T>>>();
  } else if constexpr (RangeField<T>) {
    using Element = std::remove_cvref_t<decltype(*std::declval<T&>().begin())>;
    if constexpr (std::is_same_v<Element, T>) {
      return false;  // a path, or a JSON value
    } else {
      return holds_references<Element>();
    }
  } else if constexpr (OptionalField<T>) {
    return holds_references<std::remove_cvref_t<decltype(*std::declval<T&>())>>();
  } else if constexpr (TupleField<T> || VariantField<T>) {
    return any_holds_references(static_cast<const T*>(nullptr));
  } else {
    return false;
  }
}

}  // namespace detail
}  // namespace ftgc
