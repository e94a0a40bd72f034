#pragma once

#include <atomic>

#include <ftgc/detail/build.h>

namespace ftgc::detail {

// A value that one thread at a time writes and any thread may sample. It orders nothing, and
// costs what a plain variable does.
template <class T>
class Relaxed {
 public:
  constexpr Relaxed(T value = {}) noexcept : value_(value) {}

  FTGC_INLINE operator T() const noexcept { return value_.load(std::memory_order_relaxed); }
  FTGC_INLINE T operator->() const noexcept { return *this; }
  FTGC_INLINE Relaxed& operator=(T value) noexcept {
    value_.store(value, std::memory_order_relaxed);
    return *this;
  }
  FTGC_INLINE Relaxed& operator+=(T amount) noexcept { return *this = *this + amount; }
  FTGC_INLINE Relaxed& operator-=(T amount) noexcept { return *this = *this - amount; }

 private:
  std::atomic<T> value_;
};

}  // namespace ftgc::detail
