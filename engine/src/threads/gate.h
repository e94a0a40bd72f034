#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "base/forever.h"
#include "base/settings.h"
#include "threads/mutator.h"

namespace ftgc::detail {

// The stop-the-world handshake. A thread joins a pause simply by detaching, and cannot attach
// while the gate is closed. One thread at a time may close it.
class Gate {
 public:
  static bool closed() noexcept { return is_closed.load(); }

  // Waits until the gate is open, and calls `enter`. The gate cannot close again until every
  // thread that waited has entered, so back-to-back pauses starve nobody.
  template <class Enter>
  void wait_then(Enter enter) {
    std::unique_lock lock(mutex_);
    ++waiting_;
    note_arrival();
    opened_.wait(lock, [] { return !closed(); });
    enter();
    if (--waiting_ == 0) changed_.notify_one();
  }

  // From a thread that has just stopped running, and is not going to wait.
  void report_arrival();

  // Stops every other thread. If `patience` passes with no arrival, it opens the gate again and
  // returns a thread that has not come.
  Mutator* close(Clock::duration patience);

  // After a `close` that succeeded: the thread that stopped last, if any has since that time.
  static ThreadLabel last_to_arrive(Clock::time_point since);

  // Returns whether any thread was kept waiting.
  bool open();

 private:
  void note_arrival();

  // Sequentially consistent, against the count of records. Apart from that, each mutator's lock
  // orders it: either the closer sees the thread running, or the thread sees the gate closed.
  static inline constinit std::atomic<bool> is_closed = false;

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable changed_;  // for the closer
  size_t waiting_ = 0;
  uint64_t arrivals_ = 0;
};

inline Gate& gate() { return forever<Gate>(); }

}  // namespace ftgc::detail
