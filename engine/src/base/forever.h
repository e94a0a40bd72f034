#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <new>
#include <stdexcept>
#include <utility>

#include <absl/cleanup/cleanup.h>

namespace ftgc::detail {

// The one T of the process: made at first use and never destroyed, because threads and static
// destructors may use the heap until the very end. It is not a function-local static, since the
// `gil` variant gives up its lock while it waits for one of those.
template <class T>
T& forever() {
  static constinit std::atomic<T*> instance = nullptr;
  static constinit std::mutex mutex;
  static constinit thread_local bool entered = false;
  alignas(T) static constinit std::byte storage[sizeof(T)] = {};

  if (T* made = instance.load(std::memory_order_acquire)) [[likely]] {
    return *made;
  }
  if (std::exchange(entered, true)) {
    throw std::logic_error("ftgc: a policy, trigger or plugin called ftgc while ftgc was starting");
  }
  const absl::Cleanup leave = [] { entered = false; };
  const std::lock_guard lock(mutex);
  if (instance.load(std::memory_order_relaxed) == nullptr) {
    instance.store(new (storage) T, std::memory_order_release);
  }
  return *instance.load(std::memory_order_relaxed);
}

}  // namespace ftgc::detail
