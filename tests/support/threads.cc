#include "support/threads.h"

#include <utility>
#include <vector>

#include <gtest/gtest.h>

namespace ftgc::test {

namespace {

// Spins first, to keep two racing threads close together, then sleeps, in case cores are scarce.
void await_value(const std::atomic<int>& counter, int wanted) {
  for (int spin = 0; spin < 2000; ++spin) {
    if (counter.load() == wanted) return;
  }
  const Detached detached;
  for (int seen = counter.load(); seen != wanted; seen = counter.load()) counter.wait(seen);
}

void announce(std::atomic<int>& counter, int value) {
  counter.store(value);
  counter.notify_all();
}

}  // namespace

void Event::set() {
  const std::lock_guard guard(mutex_);
  set_ = true;
  changed_.notify_all();
}

void Event::wait() {
  const Detached detached;
  block();
}

void Event::poll() {
  poll_until([this] { return is_set(); });
}

void Event::block() {
  std::unique_lock guard(mutex_);
  changed_.wait(guard, [this] { return is_set(); });
}

Repeater::Repeater(Task step)
    : thread_([this, step = std::move(step)] {
        while (!stop_.load(std::memory_order_relaxed)) {
          step();
          steps_.fetch_add(1, std::memory_order_relaxed);
        }
      }) {}

Repeater::~Repeater() {
  stop_ = true;
  const Detached detached;
  thread_.join();
}

void Repeater::await_step() const {
  const Detached detached;
  const size_t wanted = steps_.load() + 2;
  while (steps_.load() < wanted) std::this_thread::yield();
}

void poll_until(const std::function<bool()>& condition) {
  while (!condition()) {
    safepoint();
    std::this_thread::yield();
  }
}

void on_thread(const Task& task) {
  const Detached detached;  // before the task can start, which is sooner than join would
  Thread(task).join();
}

void on_unattached_thread(const Task& task) {
  const Detached detached;
  std::thread(task).join();
}

void while_running(const Task& task) {
  std::thread([&] {
    const Attached attached;
    task();
  }).join();
}

void in_parallel(size_t count, const std::function<void(size_t)>& task) {
  const Detached detached;
  Event start;
  std::vector<Thread> threads(count);
  for (size_t i = 0; i < count; ++i) {
    threads[i] = Thread([&, i] {
      start.wait();
      task(i);
    });
  }
  start.set();
}

void run_race(size_t rounds, const Race& race) {
  const int last = static_cast<int>(rounds);
  std::atomic<int> started = 0;
  std::atomic<int> finished = 0;
  const Thread rival([&] {
    for (int round = 1; round <= last; ++round) {
      await_value(started, round);
      race.theirs();
      announce(finished, round);
    }
  });
  for (int round = 1; round <= last; ++round) {
    race.prepare();
    announce(started, round);
    // A head start that differs from round to round sweeps the window in which the two overlap.
    for (int spin = 0; spin < round % 256 && finished.load() != round; ++spin) {
    }
    race.ours();
    await_value(finished, round);
    safepoint();
    if (!testing::Test::HasFailure()) race.check();
  }
}

void read_while_writing(int rounds, const Task& read, const std::function<void(int)>& write) {
  constexpr int min_reads = 20;
  configure({.switch_interval = std::chrono::microseconds(100)});
  std::atomic<int> reads = 0;
  std::atomic<bool> done = false;
  const auto keep_reading = [&] {
    while (!done.load(std::memory_order_relaxed) && !testing::Test::HasFailure()) {
      read();
      reads.fetch_add(1, std::memory_order_relaxed);
      safepoint();
    }
  };
  const Thread first(keep_reading);
  const Thread second(keep_reading);
  for (int round = 0; round < rounds || reads.load(std::memory_order_relaxed) < min_reads;) {
    if (testing::Test::HasFailure()) break;
    write(round++);
    safepoint();
  }
  done = true;
}

}  // namespace ftgc::test
