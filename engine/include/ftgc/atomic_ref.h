#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/detail/reading.h>
#include <ftgc/ref.h>

namespace ftgc {

// A strong reference that threads may race on. No operation takes a lock. A store releases and a
// load acquires.
template <class T>
class AtomicRef {
 public:
  constexpr AtomicRef() noexcept = default;
  constexpr AtomicRef(std::nullptr_t) noexcept {}

  template <class U>
    requires std::convertible_to<U*, T*>
  AtomicRef(Ref<U> initial) noexcept {
    detail::publish(detail::header_of(initial));
    object_.store(detail::Access::take(initial), std::memory_order_relaxed);
  }
  AtomicRef(const AtomicRef&) = delete;
  AtomicRef& operator=(const AtomicRef&) = delete;

  ~AtomicRef() {
    if (detail::Header* old = object_.load(std::memory_order_relaxed)) {
      object_.store(nullptr, std::memory_order_relaxed);
      detail::release(old);
    }
  }

  [[nodiscard]] FTGC_INLINE Ref<T> load() const noexcept {
    return detail::Access::adopt<T>(detail::load_counted(object_, detail::Slot::strong));
  }

  void store(Ref<T> desired) noexcept { exchange(std::move(desired)); }

  template <std::convertible_to<Ref<T>> Value>
  AtomicRef& operator=(Value&& desired) noexcept {
    store(std::forward<Value>(desired));
    return *this;
  }

  Ref<T> exchange(Ref<T> desired) noexcept {
    const Attached attached;  // the field may be traced, so it must not change during a pause
    detail::publish(detail::header_of(desired));
    return detail::Access::adopt<T>(
        object_.exchange(detail::Access::take(desired), std::memory_order_acq_rel));
  }

  // Stores `desired` if the field holds `expected`. If not, loads the field into `expected`.
  bool compare_exchange(Ref<T>& expected, Ref<T> desired) noexcept {
    const Attached attached;
    Ref<T> held = std::move(desired);
    detail::Header* const replacement = detail::header_of(held);
    detail::publish(replacement);
    for (;;) {
      detail::Header* old = detail::header_of(expected);
      if (object_.compare_exchange_strong(old, replacement, std::memory_order_acq_rel)) {
        detail::Access::slot(held) = old;  // the field's reference, dropped on return
        return true;
      }
      // The field may have changed back since, and a failure must show a different value.
      if (Ref<T> current = load(); current != expected) {
        expected = std::move(current);
        return false;
      }
    }
  }

 private:
  friend struct detail::Access;

  mutable std::atomic<detail::Header*> object_ = nullptr;
  [[no_unique_address]] detail::ReferenceNote note_;
};

}  // namespace ftgc
