#pragma once

#include <atomic>
#include <cstdint>
#include <type_traits>

#include <ftgc/detail/page.h>
#include <ftgc/detail/type_of.h>
#include <ftgc/ref.h>

namespace ftgc {

namespace detail {

enum class Kinship : uint8_t { unknown, derived, unrelated };

// For each type in the heap, whether it derives from Base.
template <class Base>
inline constinit Relaxed<Kinship> kinship[max_types];

// Only a catch clause can tell this of types with no virtual function, so it is asked once.
template <class Base>
[[gnu::noinline]] Kinship discover_kinship(const Type& type) noexcept {
  try {
    type.throw_pointer();
  } catch (Base*) {
    return Kinship::derived;
  } catch (...) {  // NOLINT(bugprone-empty-catch): not catching a Base* is the answer
  }
  return Kinship::unrelated;
}

template <class Base>
bool is_instance(const Header* object) noexcept {
  const Type& type = type_at(object);
  Relaxed<Kinship>& known = kinship<Base>[type.bin().load(std::memory_order_relaxed)];
  if (known == Kinship::unknown) [[unlikely]] {
    known = discover_kinship<Base>(type);
  }
  return known == Kinship::derived;
}

}  // namespace detail

// The same object as a T, or null if it is not one. T needs no virtual function.
template <class T, class From>
Ref<T> cast(Ref<From> from) noexcept {
  static_assert(detail::Managed<std::remove_cv_t<T>>, "cast<T> needs a managed type");
  static_assert(std::is_const_v<T> || !std::is_const_v<From>, "cast<T> does not remove const");
  if (!from || !detail::is_instance<std::remove_cv_t<T>>(detail::header_of(from))) return nullptr;
  return detail::Access::adopt<T>(detail::Access::take(from));
}

}  // namespace ftgc
