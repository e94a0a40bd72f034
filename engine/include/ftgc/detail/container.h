#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>

#include <ftgc/attach.h>
#include <ftgc/borrow.h>
#include <ftgc/detail/reading.h>
#include <ftgc/lock.h>
#include <ftgc/ref.h>
#include <ftgc/size.h>
#include <ftgc/tracer.h>

// What the containers share.
namespace ftgc::detail {

// An element's slot holds zero when it is vacant, so that fresh memory needs no filling. A null
// reference is therefore stored as one.
inline constexpr uintptr_t stored_null = 1;

FTGC_INLINE Header* to_stored(Header* object) noexcept {
  return object != nullptr ? object : reinterpret_cast<Header*>(stored_null);
}
FTGC_INLINE Header* from_stored(void* stored) noexcept {
  return reinterpret_cast<uintptr_t>(stored) > stored_null ? static_cast<Header*>(stored) : nullptr;
}

// Moves a reference into the form for a slot. Nothing may throw until it is in one.
template <class T>
FTGC_INLINE Header* into_slot(Ref<T>& reference) noexcept {
  publish(header_of(reference));
  return to_stored(Access::take(reference));
}

// The element that `find()` gives the stored form of, or nothing if that is vacant.
template <class T, class Find>
FTGC_INLINE std::optional<Ref<T>> retain_stored(Find find) {
  void* stored = nullptr;
  Header* object = retain_found([&] { return from_stored(stored = find()); });
  if (object == nullptr && stored == nullptr) return std::nullopt;
  return Access::adopt<T>(object);
}

template <class Pointer>
void trace_slot(Tracer& visit, std::atomic<Pointer>& slot) noexcept {
  Header* target = from_stored(slot.load(std::memory_order_relaxed));
  if (target != nullptr && visit.report(target, &slot)) {
    slot.store(to_stored(nullptr), std::memory_order_relaxed);
  }
}

class Container : public Object, public ExternalBytes {
 public:
  Container(const Container&) = delete;
  Container& operator=(const Container&) = delete;

 protected:
  Container() = default;
  ~Container() = default;

  // A change holds one of these, and reaches no safepoint while the container is inconsistent.
  // What it removes is declared before, and so is released after the unlock.
  class Writing {
   public:
    explicit Writing(const Container& container) : lock_(header_of(&container)) {}

   private:
    Attached attached_;
    ObjectLock lock_;
  };

  // Takes over the reference of a slot that has just been overwritten.
  template <class T = Object>
  Ref<T> unlinked(void* stored) const noexcept {
    lend(stored);
    return Access::adopt<T>(from_stored(stored));
  }

  void lend(void* stored) const noexcept {
    Header* object = from_stored(stored);
    if (object != nullptr && peeked_.load(std::memory_order_relaxed)) lend_to_borrowers(object);
  }

  // `create` runs under the lock, and may itself store a value, which then wins.
  template <class T, class Get, class Create, class Set>
  Ref<T> find_or_create(Get get, Create& create, Set set) {
    if (Ref<T> found = get()) return found;
    Ref<T> created;
    const Writing writing(*this);
    if (Ref<T> found = get()) return found;
    created = create();
    if (Ref<T> found = get()) return found;
    set(created);
    return created;
  }

  // Until this is first called, writers need not look for borrowers. It is set under the lock, so
  // each change either knows of it or is over.
  FTGC_INLINE void allow_peeks() const {
    if (peeked_.load(std::memory_order_acquire)) [[likely]] {
      return;
    }
    const Writing writing(*this);
    peeked_.store(true, std::memory_order_release);
  }

 private:
  mutable std::atomic<bool> peeked_ = false;
};

// Holds a position and a copy of one item, so it is safe whatever happens to the container.
// `Owner::next(position)` gives the first item at or after the position, and moves that past it.
template <class Owner, class Position>
class Iterator {
 public:
  using value_type = typename Owner::value_type;
  using difference_type = ptrdiff_t;
  using reference = const value_type&;
  using pointer = const value_type*;
  using iterator_category = std::input_iterator_tag;

  Iterator() = default;
  Iterator(const Owner& owner, Position first)
      : owner_(&owner), keep_alive_(ref(owner_)), position_(first) {
    ++*this;
  }

  reference operator*() const { return *item_; }  // NOLINT(bugprone-unchecked-optional-access)
  pointer operator->() const { return &**this; }

  Iterator& operator++() {
    item_ = owner_->next(position_);
    return *this;
  }
  Iterator operator++(int) {
    Iterator before = *this;
    ++*this;
    return before;
  }

  bool operator==(const Iterator& other) const {
    return item_ && other.item_ ? position_ == other.position_ : !item_ && !other.item_;
  }

 private:
  const Owner* owner_ = nullptr;
  Ref<const Object> keep_alive_;
  Position position_{};
  std::optional<value_type> item_;
};

}  // namespace ftgc::detail
