#include "threads/gate.h"

#include "base/spin.h"

namespace ftgc::detail {

void Gate::report_arrival() {
  if (!closed()) return;
  const std::lock_guard lock(mutex_);
  note_arrival();
}

void Gate::note_arrival() {
  ++arrivals_;
  changed_.notify_one();
}

Mutator* Gate::close(Clock::duration patience) {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return waiting_ == 0; });
    is_closed.store(true);
  }
  interrupt_all_mutators();
  // A thread that has stopped stays stopped, so one pass is enough.
  for (Mutator& mutator : all_mutators()) {
    // Acquire: what the thread did comes before the pause.
    const auto stopped = [&] { return !mutator.running.load(std::memory_order_acquire); };
    if (&mutator == &this_mutator() || spin_briefly(stopped)) continue;

    std::unique_lock lock(mutex_);
    while (!stopped()) {
      const uint64_t seen = arrivals_;
      if (!changed_.wait_for(lock, patience, [&] { return stopped() || arrivals_ != seen; })) {
        lock.unlock();
        open();
        return &mutator;
      }
    }
  }
  return nullptr;
}

ThreadLabel Gate::last_to_arrive(Clock::time_point since) {
  Mutator::Arrival last{since, {}};
  for (const Mutator& mutator : all_mutators()) {
    if (mutator.arrival.time >= last.time) last = mutator.arrival;
  }
  return last.thread;
}

bool Gate::open() {
  std::unique_lock lock(mutex_);
  is_closed.store(false);
  const bool anyone_waited = waiting_ != 0;
  lock.unlock();
  opened_.notify_all();
  return anyone_waited;
}

}  // namespace ftgc::detail
