// A thread that runs one step at a time, and is detached in between.
#pragma once

#include <ftgc/thread.h>

#include <condition_variable>
#include <future>
#include <mutex>

namespace cli::lab {

class Actor {
 public:
  Actor() = default;
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;
  ~Actor() { post({}); }

  // Waits for `work`, and passes on what it throws.
  template <class Work>
  void run(Work work) {
    const ftgc::Detached detached;
    Task task([&] {
      const ftgc::Attached attached;
      work();
    });
    std::future<void> done = task.get_future();
    post(std::move(task));
    done.get();
  }

 private:
  using Task = std::packaged_task<void()>;

  // An empty task ends the thread.
  void post(Task task) {
    const std::lock_guard lock(mutex_);
    task_ = std::move(task);
    posted_ = true;
    wake_.notify_one();
  }

  Task next() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return posted_; });
    posted_ = false;
    return std::move(task_);
  }

  void serve() {
    const ftgc::Detached detached;
    for (Task task = next(); task.valid(); task = next()) task();
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  Task task_;
  bool posted_ = false;
  ftgc::Thread thread_{[this] { serve(); }};
};

}  // namespace cli::lab
