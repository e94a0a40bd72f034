#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include <ftgc/policy.h>

namespace ftgc::mark_sweep {

// Objects to trace, shared among any number of threads that may come at any time.
class WorkPool {
 public:
  using Stack = std::vector<ObjectId>;

  explicit WorkPool(Stack first) : shared_(std::move(first)) {}

  // Calls `step(stack)`, which replaces some objects by those that they lead to, until no thread
  // has any left.
  template <class Step>
  void drain(Step step) {
    for (Stack stack; take(stack);) {
      const Busy busy{*this};
      while (!stack.empty()) {
        step(stack);
        if (stack.size() >= least_share && wanted_.load(std::memory_order_relaxed)) share(stack);
      }
    }
  }

 private:
  static constexpr size_t least_share = 64;
  static constexpr size_t most_share = 4096;

  // Also when `step` throws, or the others would wait for ever.
  struct Busy {
    ~Busy() {
      const std::lock_guard lock(pool.mutex_);
      if (--pool.busy_ == 0) pool.changed_.notify_all();
    }
    WorkPool& pool;
  };

  bool take(Stack& stack) {
    std::unique_lock lock(mutex_);
    while (shared_.empty() && busy_ != 0) {
      wanted_.store(true, std::memory_order_relaxed);
      changed_.wait(lock);
    }
    if (shared_.empty()) return false;
    const size_t kept = shared_.size() - std::min(shared_.size(), most_share);
    stack.assign(shared_.begin() + static_cast<ptrdiff_t>(kept), shared_.end());
    shared_.resize(kept);
    ++busy_;
    return true;
  }

  // The oldest half, which in a tree holds the largest subtrees.
  void share(Stack& stack) {
    const auto middle = stack.begin() + std::ssize(stack) / 2;
    const std::lock_guard lock(mutex_);
    shared_.insert(shared_.end(), stack.begin(), middle);
    stack.erase(stack.begin(), middle);
    wanted_.store(false, std::memory_order_relaxed);
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  Stack shared_;
  size_t busy_ = 0;
  std::atomic<bool> wanted_ = false;
};

}  // namespace ftgc::mark_sweep
