#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/detail/context.h>
#include <ftgc/detail/header.h>
#include <ftgc/ref.h>

// Locks that detach while they wait. While a thread holds one, it starts no automatic collection
// and runs no queued death, so no finalizer that it did not cause can need the same lock. Just
// before it takes its first, it may do either.
namespace ftgc {

namespace detail {

// A lock is the `locked` and `parked` flags of a word. The word's other bits may change freely.
void wait_for_lock(uint32_t& word) noexcept;
void wake_lock_waiters(const uint32_t* word) noexcept;

// A thread that makes objects only under locks has no other chance to collect.
FTGC_INLINE void before_locking() noexcept {
  if (self.owes_look) [[unlikely]] {
    pay_owed_look();
  }
}

FTGC_INLINE bool try_lock_word(uint32_t& word) noexcept {
  if ((Header::Word(word).fetch_or(flag::locked, std::memory_order_acquire) & flag::locked) != 0) {
    return false;
  }
  ++self.locks_held;
  return true;
}

FTGC_INLINE void unlock_word(uint32_t& word) noexcept {
  // The last access to the word: its next holder may destroy it.
  const uint32_t old = Header::Word(word).fetch_sub(flag::locked, std::memory_order_release);
  if ((old & flag::parked) != 0) [[unlikely]] {
    wake_lock_waiters(&word);
  }
  --self.locks_held;
  self.recall_owed_poll();
}

// Holds an object's lock for a scope, unless the thread holds it already. Null locks nothing.
class ObjectLock {
 public:
  explicit ObjectLock(Header* object) noexcept;
  ~ObjectLock();
  ObjectLock(const ObjectLock&) = delete;
  ObjectLock& operator=(const ObjectLock&) = delete;

 private:
  Header* object_;
  ObjectLock* outer_ = nullptr;
};

}  // namespace detail

// A mutex of four bytes, for std::lock_guard and its kin. It is not recursive.
class Mutex {
 public:
  constexpr Mutex() noexcept = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;

  void lock() noexcept {
    detail::before_locking();
    if (!try_lock()) detail::wait_for_lock(word_);
  }
  [[nodiscard]] bool try_lock() noexcept { return detail::try_lock_word(word_); }
  void unlock() noexcept { detail::unlock_word(word_); }

 private:
  uint32_t word_ = 0;
};

// Holds the lock of one or two objects for a scope, and keeps them alive. The same thread may lock
// an object again. Two objects are locked in one global order, so Lock(a, b) and Lock(b, a) agree.
class [[nodiscard]] Lock {
 public:
  explicit Lock(Ref<const Object> a, Ref<const Object> b = nullptr) noexcept
      : a_(std::move(a)),
        b_(std::move(b)),
        first_(detail::header_of(a_ < b_ ? a_ : b_)),
        second_(detail::header_of(a_ < b_ ? b_ : a_)) {}

  // For Lock(this).
  explicit Lock(const Object* a, const Object* b = nullptr) noexcept : Lock(ref(a), ref(b)) {}

 private:
  Ref<const Object> a_;
  Ref<const Object> b_;
  detail::ObjectLock first_;
  detail::ObjectLock second_;
};

}  // namespace ftgc
