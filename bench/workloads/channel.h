// A bounded queue of references from one thread to one other. It moves them in batches, so that
// its own synchronisation is small beside what the runtime does.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <utility>

#include "bench/workloads/node.h"

namespace bench {

template <Runtime R>
class Channel {
 public:
  // Sends so many results of `produce`.
  void send(std::size_t count, auto produce) {
    pump(count, sent_, received_, capacity, [&](NodeRef<R>& slot) { slot = produce(); });
  }

  // Moves so many references into `consume`.
  void receive(std::size_t count, auto consume) {
    pump(count, received_, sent_, 0, [&](NodeRef<R>& slot) { consume(std::exchange(slot, {})); });
  }

 private:
  static constexpr std::size_t batch = 256;
  static constexpr std::size_t capacity = 64 * batch;
  static constexpr std::size_t cache_line = 64;

  // Visits `count` slots, never more than `lead` ahead of the other end.
  void pump(std::size_t count, std::atomic<std::size_t>& mine,
            const std::atomic<std::size_t>& theirs, std::size_t lead, auto visit) {
    NodeRef<R>* const slots = slots_.data();
    for (std::size_t next = 0; next < count;) {
      const std::size_t end = std::min(count, next + batch);
      wait_until([&] { return end <= theirs.load(std::memory_order_acquire) + lead; });
      for (; next < end; ++next) visit(slots[next % capacity]);
      mine.store(end, std::memory_order_release);
    }
  }

  // A short spin serves runtimes whose threads run in parallel. Under a global lock the other end
  // cannot move until this one detaches, and spinning on would waste the whole switch interval.
  static void wait_until(auto ready) {
    for (int spins = 0; spins < 256; ++spins) {
      if (ready()) return;
      R::safepoint();
    }
    [[maybe_unused]] const typename R::Detached waiting;
    while (!ready()) std::this_thread::yield();
  }

  alignas(cache_line) std::atomic<std::size_t> sent_ = 0;
  alignas(cache_line) std::atomic<std::size_t> received_ = 0;
  Vector<R, NodeRef<R>> slots_ = Vector<R, NodeRef<R>>(capacity);
};

}  // namespace bench
