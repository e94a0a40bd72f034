#include "collector/steering/alarm.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "base/forever.h"
#include "base/settings.h"
#include "collector/pacing.h"

namespace ftgc::detail {
namespace {

class Alarm {
 public:
  void set(Clock::time_point time) noexcept {
    const std::lock_guard lock(mutex_);
    if (!time_ || time < *time_) {
      time_ = time;
      changed_.notify_one();
    }
    if (started_) return;
    try {
      std::thread([this] { serve(); }).detach();
      started_ = true;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next look tries again
    }
  }

 private:
  [[noreturn]] void serve() {
    pthread_setname_np(pthread_self(), "ftgc-alarm");
    for (std::unique_lock lock(mutex_);;) {
      if (!time_) {
        changed_.wait(lock);
      } else if (const Clock::time_point time = *time_; Clock::now() < time) {
        changed_.wait_until(lock, time);
      } else {
        time_.reset();
        want_look();
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Clock::time_point> time_;
  bool started_ = false;
};

}  // namespace

void set_alarm(std::chrono::nanoseconds wait) noexcept {
  if (wait == std::chrono::nanoseconds::max()) return;
  forever<Alarm>().set(Clock::now() +
                       std::clamp<Clock::duration>(wait, {}, std::chrono::hours(24)));
}

}  // namespace ftgc::detail
