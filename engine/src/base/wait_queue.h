#pragma once

#include <condition_variable>

namespace ftgc::detail {

// Sleeping threads in order of arrival, each on its own stack. The user supplies the mutex.
class WaitQueue {
 public:
  struct Waiter {
    explicit Waiter(const void* waiting_key) : key(waiting_key) {}

    const void* key;
    std::condition_variable wake;
    Waiter* next = nullptr;
  };

  Waiter* first() const { return first_; }

  Waiter* find(const void* key) const {
    Waiter* waiter = first_;
    while (waiter != nullptr && waiter->key != key) waiter = waiter->next;
    return waiter;
  }

  void push(Waiter& waiter) {
    *end_ = &waiter;
    end_ = &waiter.next;
  }

  void remove(Waiter& waiter) {
    Waiter** link = &first_;
    while (*link != &waiter) link = &(*link)->next;
    *link = waiter.next;
    if (end_ == &waiter.next) end_ = link;
  }

 private:
  Waiter* first_ = nullptr;
  Waiter** end_ = &first_;
};

}  // namespace ftgc::detail
