#pragma once

#include <cstddef>

#include <ftgc/detail/page.h>
#include <ftgc/ref.h>

// `==` on references is identity. These compare values: a type has one if it has both
// `size_t hash() const` and `operator==`. Any other object equals only itself.
namespace ftgc {

// Objects of different types are never equal, whatever their static types.
template <class A, class B>
bool equal(const Ref<A>& a, const Ref<B>& b) {
  if (a == b) return true;
  if (!a || !b) return false;
  const detail::Type& type = detail::type_at(detail::header_of(a));
  return type.equal != nullptr && &type == &detail::type_at(detail::header_of(b)) &&
         type.equal(detail::header_of(a), detail::header_of(b));
}

template <class T>
size_t hash_value(const Ref<T>& object) {
  detail::Header* header = detail::header_of(object);
  const auto hash = header != nullptr ? detail::type_at(header).hash : nullptr;
  return hash != nullptr ? hash(header) : std::hash<Ref<T>>()(object);
}

// Hash and equality in one, as in Dict<Ref<Object>, T, ByValue>.
struct ByValue {
  template <class T>
  size_t operator()(const Ref<T>& object) const {
    return hash_value(object);
  }
  template <class A, class B>
  bool operator()(const Ref<A>& a, const Ref<B>& b) const {
    return equal(a, b);
  }
};

}  // namespace ftgc
