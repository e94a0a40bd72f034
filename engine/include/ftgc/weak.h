#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <utility>

#include <ftgc/detail/reading.h>
#include <ftgc/ref.h>

namespace ftgc {

namespace detail {

// What all weak references to one object share. It outlives the object.
struct WeakSlot {
  std::atomic<Header*> target = nullptr;
  std::atomic<size_t> holders = 1;  // the weak references, and the object until it dies
};

WeakSlot* share_weak_slot(Header* object);
void release_weak_slot(WeakSlot* slot) noexcept;

}  // namespace detail

// A reference that does not keep its target alive. It is null until the target's constructor has
// ended, and for good once the target has died, even if a finalizer revives it.
template <class T>
class Weak {
 public:
  using element_type = T;

  constexpr Weak() noexcept = default;
  constexpr Weak(std::nullptr_t) noexcept {}

  template <class U>
    requires std::convertible_to<U*, T*>
  Weak(const Ref<U>& target)
      : slot_(target ? detail::share_weak_slot(detail::header_of(target)) : nullptr) {}

  Weak(const Weak& other) noexcept : slot_(other.share()) {}
  Weak(Weak&& other) noexcept : slot_(std::exchange(other.slot_, nullptr)) {}

  template <class U>
    requires std::convertible_to<U*, T*>
  Weak(const Weak<U>& other) noexcept : slot_(other.share()) {}

  ~Weak() { reset(); }

  Weak& operator=(Weak other) noexcept {
    swap(other);
    return *this;
  }

  void reset() noexcept {
    if (slot_ != nullptr) detail::release_weak_slot(std::exchange(slot_, nullptr));
  }
  void swap(Weak& other) noexcept { std::swap(slot_, other.slot_); }
  friend void swap(Weak& a, Weak& b) noexcept { a.swap(b); }

  // The whole object, or null.
  [[nodiscard]] FTGC_INLINE Ref<T> lock() const noexcept {
    if (slot_ == nullptr) return nullptr;
    return detail::Access::adopt<T>(detail::load_counted(slot_->target, detail::Slot::weak));
  }

  [[nodiscard]] bool expired() const noexcept {
    return slot_ == nullptr || slot_->target.load(std::memory_order_acquire) == nullptr;
  }

 private:
  template <class>
  friend class Weak;
  friend class Tracer;

  detail::WeakSlot* share() const noexcept {
    if (slot_ != nullptr) slot_->holders.fetch_add(1, std::memory_order_relaxed);
    return slot_;
  }

  detail::WeakSlot* slot_ = nullptr;
};

template <class T>
Weak(const Ref<T>&) -> Weak<T>;

}  // namespace ftgc
