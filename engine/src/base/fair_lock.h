#pragma once

#include <mutex>
#include <optional>

#include "base/settings.h"
#include "base/wait_queue.h"

namespace ftgc::detail {

// A lock that passes straight to the longest waiter. Any thread may unlock it.
template <class Holder>
class FairLock {
 public:
  struct Wait {
    Holder* holder;
    Clock::time_point since;  // the later of this waiter's arrival and the last hand-over
    bool first_in_line;
  };

  bool try_lock(Holder& who) {
    const std::lock_guard lock(mutex_);
    if (holder_ != nullptr) return false;
    holder_ = &who;
    return true;
  }

  bool is_locked() {
    const std::lock_guard lock(mutex_);
    return holder_ != nullptr;
  }

  // `watch(Wait)` runs before each sleep, while the holder cannot change. It returns when to wake
  // at the latest, or nothing to give up.
  template <class Watch>
  bool lock(Holder& who, Watch watch) {
    std::unique_lock lock(mutex_);
    if (holder_ == nullptr) {
      holder_ = &who;
      return true;
    }
    WaitQueue::Waiter waiter(&who);
    waiters_.push(waiter);
    const Clock::time_point arrival = Clock::now();
    while (waiter.key != nullptr) {
      const std::optional<Clock::time_point> wake_at =
          watch(Wait{holder_, std::max(arrival, handed_over_), waiters_.first() == &waiter});
      if (!wake_at) {
        dismiss(waiter);
        return false;
      }
      waiter.wake.wait_until(lock, *wake_at);
    }
    return true;
  }

  // `on_unlock()` runs before anyone can watch the next holder.
  template <class OnUnlock = void (*)()>
  void unlock(OnUnlock on_unlock = [] {}) {
    const std::lock_guard lock(mutex_);
    on_unlock();
    holder_ = nullptr;
    if (WaitQueue::Waiter* next = waiters_.first()) {
      holder_ = static_cast<Holder*>(const_cast<void*>(next->key));
      handed_over_ = Clock::now();
      next->key = nullptr;
      next->wake.notify_one();
      dismiss(*next);
    }
  }

 private:
  void dismiss(WaitQueue::Waiter& waiter) {
    waiters_.remove(waiter);
    if (WaitQueue::Waiter* first = waiters_.first()) first->wake.notify_one();
  }

  std::mutex mutex_;
  Holder* holder_ = nullptr;
  Clock::time_point handed_over_;
  WaitQueue waiters_;
};

}  // namespace ftgc::detail
