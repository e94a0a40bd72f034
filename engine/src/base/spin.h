#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include <ftgc/detail/tally.h>

namespace ftgc::detail {

inline void relax_cpu() noexcept {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

// Tries for a few microseconds: about what going to sleep would cost.
template <class Done>
bool spin_briefly(Done done) {
  for (int attempt = 0; attempt < 128; ++attempt) {
    if (done()) return true;
    relax_cpu();
  }
  return false;
}

// For waits on a thread that is running engine code, and so will not be long.
template <class Done>
void spin_until(Done done) {
  while (!spin_briefly(done)) std::this_thread::yield();
}

// For critical sections that are usually shorter than a system call.
class BriefMutex {
 public:
  void lock() noexcept {
    note(&Counters::shared_writes);
    if (mutex_.try_lock()) return;
    note(&Counters::lock_waits);
    if (!spin_briefly([this] { return mutex_.try_lock(); })) mutex_.lock();
  }
  void unlock() noexcept { mutex_.unlock(); }

 private:
  std::mutex mutex_;
};

// For the collector's workers, which have nothing better to do than wait.
class alignas(64) SpinLock {
 public:
  void lock() noexcept {
    spin_until([this] {
      return !held_.load(std::memory_order_relaxed) &&
             !held_.exchange(true, std::memory_order_acquire);
    });
  }
  void unlock() noexcept { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

}  // namespace ftgc::detail
