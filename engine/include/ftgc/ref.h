#pragma once

#include <atomic>
#include <compare>
#include <concepts>
#include <cstddef>
#include <typeindex>  // the lightest header that declares std::hash
#include <utility>

#include <ftgc/detail/checks.h>
#include <ftgc/detail/scheme.h>
#include <ftgc/object.h>

namespace ftgc {

namespace detail {
struct Access;

}  // namespace detail

// The strong reference: one word, with the habits and thread rules of std::shared_ptr. It may be
// copied and dropped on any thread at any time. T may be incomplete until it is dereferenced.
template <class T>
class Ref {
 public:
  using element_type = T;

  constexpr Ref() noexcept = default;
  constexpr Ref(std::nullptr_t) noexcept {}
  FTGC_INLINE Ref(const Ref& other) noexcept : object_(other.share()) {}
  FTGC_INLINE Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}

  template <class U>
    requires std::convertible_to<U*, T*>
  Ref(const Ref<U>& other) noexcept : object_(other.share()) {}

  template <class U>
    requires std::convertible_to<U*, T*>
  Ref(Ref<U>&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}

  FTGC_INLINE ~Ref() { reset(); }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): retains before it releases
  FTGC_INLINE Ref& operator=(const Ref& other) noexcept {
    replace(other.share());
    return *this;
  }
  FTGC_INLINE Ref& operator=(Ref&& other) noexcept {
    replace(std::exchange(other.object_, nullptr));
    return *this;
  }

  FTGC_INLINE void reset() noexcept {
    if (object_ != nullptr) replace(nullptr);
  }
  void swap(Ref& other) noexcept { std::swap(object_, other.object_); }
  friend void swap(Ref& a, Ref& b) noexcept { a.swap(b); }

  FTGC_INLINE T* get() const noexcept { return detail::object_at<T>(object_); }
  FTGC_INLINE T& operator*() const noexcept { return *operator->(); }
  FTGC_INLINE T* operator->() const noexcept {
    if constexpr (detail::checked) {
      detail::check_not_freed(object_, this);
      detail::check_attached(object_);
    }
    return get();
  }
  explicit operator bool() const noexcept { return object_ != nullptr; }

  // References compare by identity.
  template <class U>
  bool operator==(const Ref<U>& other) const noexcept {
    return object_ == other.object_;
  }
  template <class U>
  std::strong_ordering operator<=>(const Ref<U>& other) const noexcept {
    return std::compare_three_way()(object_, other.object_);
  }
  bool operator==(std::nullptr_t) const noexcept { return object_ == nullptr; }

 private:
  template <class>
  friend class Ref;
  friend struct detail::Access;

  FTGC_INLINE detail::Header* share() const noexcept {
    detail::Header* object = object_;
    if (object != nullptr) {
      if constexpr (detail::checked) detail::check_not_freed(object, this);
      detail::retain(object);
    }
    return object;
  }

  // The field changes first, so code that the release runs never finds the old object in it.
  FTGC_INLINE void replace(detail::Header* object) noexcept {
    if (detail::Header* old = std::exchange(object_, object)) {
      if constexpr (detail::checked) detail::check_not_freed(old, this);
      detail::release(old);
    }
  }

  // Mutable because the collector empties the fields of garbage, const ones too.
  mutable detail::Header* object_ = nullptr;
  [[no_unique_address]] detail::ReferenceNote note_;
};

namespace detail {

// The engine's way to the insides of the public handles.
struct Access {
  template <class Handle>
  FTGC_INLINE static auto& slot(const Handle& handle) noexcept {
    return handle.object_;
  }

  // Wraps a reference that has been counted already.
  template <class T>
  FTGC_INLINE static Ref<T> adopt(Header* object) noexcept {
    Ref<T> result;
    result.object_ = object;
    return result;
  }

  // Unwraps a reference, which the caller must release.
  template <class T>
  FTGC_INLINE static Header* take(Ref<T>& reference) noexcept {
    return std::exchange(reference.object_, nullptr);
  }
};

template <class T>
FTGC_INLINE Header* header_of(const Ref<T>& reference) noexcept {
  return Access::slot(reference);
}

// Whether a reference may be taken to an object that is not live, that is, one in its constructor.
bool admit_early_reference(Header* object) noexcept;

}  // namespace detail

// A new reference to an object that is known by address, as in `ref(this)`. It works from the
// constructor on, and gives null in the destructor.
template <class T>
Ref<T> ref(T* object) noexcept {
  detail::Header* header = detail::header_of(object);
  if (header == nullptr) return nullptr;
  if (!header->has(detail::flag::live) && !detail::admit_early_reference(header)) return nullptr;
  detail::retain(header);
  return detail::Access::adopt<T>(header);
}

}  // namespace ftgc

template <class T>
struct std::hash<ftgc::Ref<T>> {
  size_t operator()(const ftgc::Ref<T>& reference) const noexcept {
    return reinterpret_cast<size_t>(ftgc::detail::header_of(reference));
  }
};
