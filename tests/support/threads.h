#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>

#include <ftgc/ftgc.h>

namespace ftgc::test {

using Task = std::function<void()>;

// Happens once. What a waiter does meanwhile is what the tests are about, so it has a choice.
class Event {
 public:
  void set();
  [[nodiscard]] bool is_set() const { return set_.load(); }

  void wait();   // detached
  void poll();   // attached, and passing safepoints
  void block();  // as the thread is, and passing none

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> set_ = false;
};

// Runs a step over and over on a thread that is not attached, for as long as this exists.
class Repeater {
 public:
  explicit Repeater(Task step);
  ~Repeater();

  // Waits, detached, for a step that starts after this call to end.
  void await_step() const;

 private:
  std::atomic<bool> stop_ = false;
  std::atomic<size_t> steps_ = 0;
  std::thread thread_;
};

// Passes safepoints, and offers the core to other threads, until the condition holds.
void poll_until(const std::function<bool()>& condition);

// Each runs the task on a new thread and waits for that thread to end.
void on_thread(const Task& task);             // attached there, and detached here
void on_unattached_thread(const Task& task);  // attached in neither place
void while_running(const Task& task);         // attached in both, with no safepoint here

// Runs `task(0)` to `task(count - 1)` on attached threads that start together.
void in_parallel(size_t count, const std::function<void(size_t)>& task);

// Runs two tasks at once, each round after `prepare`, and then `check`. The caller runs all but
// `theirs`. The second thread lasts, so the two start within nanoseconds of each other.
struct Race {
  Task prepare, ours, theirs, check;
};
void run_race(size_t rounds, const Race& race);

// Calls `write(0)`, `write(1)` and so on here, while two other threads call `read` over and over.
// There are at least `rounds` writes, and more until the readers have had their turn.
void read_while_writing(int rounds, const Task& read, const std::function<void(int)>& write);

}  // namespace ftgc::test
