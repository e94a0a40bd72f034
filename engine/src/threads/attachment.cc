#include "threads/attachment.h"

#include <pthread.h>

#include <algorithm>
#include <mutex>
#include <system_error>

#include <ftgc/attach.h>
#include <ftgc/counts.h>
#include <ftgc/thread.h>

#include "base/forever.h"
#include "base/report.h"
#include "base/timeline.h"
#include "threads/gate.h"
#include "threads/gil.h"
#include "threads/mutator.h"
#include "threads/upcalls.h"

namespace ftgc::detail {
namespace {

enum class Stop : bool { no, yes };

// With the mutator's lock held, which orders this against every request.
void open_bins_unless_wanted(Mutator& mutator) {
  if (look_wanted.load(std::memory_order_relaxed) && !self.collecting) self.owes_look = true;
  const bool user_code_due = !mutator.queue.empty() || any_abandoned() || self.owes_look;
  self.owes_poll = user_code_due && self.inhibited();
  const bool wanted = Gate::closed() || gil_wanted() || mutator.has_backlog() ||
                      (user_code_due && !self.inhibited());
  self.inline_owner = objects_are_counted ? static_cast<void*>(&self) : self.heap;
  self.open_bins = wanted ? 0 : std::max(self.counts_objects() ? 0 : mutator.bins(), 1U);
}

bool try_enter(Mutator& mutator) {
  const std::lock_guard lock(mutator.mutex);
  if (Gate::closed() && !mutator.running.load(std::memory_order_relaxed)) return false;
  mutator.present = &self;
  mutator.running.store(true, std::memory_order_relaxed);
  self.tag = mutator.tag;
  mutator.open_deferred_counts();
  open_bins_unless_wanted(mutator);
  return true;
}

void enter_after_pause(Mutator& mutator) {
  const TimelineScope slice("stopped");
  gate().wait_then([&] { try_enter(mutator); });
}

void enter(Mutator& mutator) {
  if (!try_enter(mutator)) enter_after_pause(mutator);
}

// Leaves nothing behind that an absent thread would delay.
void leave(Mutator& mutator, Stop stop) {
  const bool may_run_deaths = stop == Stop::yes && !self.inhibited();
  for (;; may_run_deaths ? settle_queue() : abandon_queue()) {
    mutator.flush_outboxes();
    const std::lock_guard lock(mutator.mutex);
    if (!mutator.queue.empty() || (may_run_deaths && any_abandoned())) continue;
    if (mutator.has_backlog()) mutator.take_returned();
    self.tag = tag::detached;
    self.open_bins = 0;
    self.open_deferred = 0;
    mutator.present = nullptr;
    if (stop == Stop::yes) {
      mutator.safepoints += 1;
      if (Gate::closed()) mutator.arrival = {Clock::now(), label_this_thread()};
      mutator.running.store(false, std::memory_order_release);
    }
    return;
  }
}

void step_out(Stop stop) {
  leave(this_mutator(), stop);
  release_gil();
  gate().report_arrival();
}

// Runs after the thread's thread_local destructors. If a later destructor attaches again, it sets
// the key again, and so runs again. It touches no object, so it does not need the `gil` lock.
void end_thread(void* /*record*/) {
  Mutator& mutator = this_mutator();
  if (mutator.limbo.retired_bytes != 0) {
    const Attached attached;  // for the destructors of keys
    mutator.limbo.drain();
  }
  if (self.attached()) detach();
  enter(mutator);
  settle_queue();
  mutator.limbo.drain();
  mutator.flush_outboxes();
  mutator.retire();
  leave(mutator, Stop::yes);
  gate().report_arrival();
  vacate_record();
}

struct ThreadEndKey {
  ThreadEndKey() {
    if (const int error = pthread_key_create(&key, end_thread)) {
      throw std::system_error(error, std::generic_category(), "ftgc: pthread_key_create");
    }
  }
  pthread_key_t key{};
};

Mutator& enrolled() {
  if (self.heap == nullptr) [[unlikely]] {
    start_engine();
    const pthread_key_t key = forever<ThreadEndKey>().key;
    take_record();
    pthread_setspecific(key, self.heap);
  }
  return this_mutator();
}

void attach_within(Clock::duration patience) {
  // A tracing thread looks detached, so every use of the heap inside trace() ends up here.
  refuse_inside_trace("copies, drops or upgrades a reference");
  Mutator& mutator = enrolled();
  acquire_gil(mutator, patience);
  enter(mutator);
}

}  // namespace

void refuse_inside_trace(const char* what) noexcept {
  if (self.tracing == nullptr) return;
  if (self.tracing->trace == nullptr) {
    fatal("a policy or trigger %s. It may reach the heap only through its Pause", what);
  }
  fatal("%s::trace %s. It may only pass the fields themselves to visit(); in a loop, write `auto&`",
        printable(self.tracing->name), what);
}

void attach() { attach_within(Clock::duration::max()); }

void detach() noexcept { step_out(Stop::yes); }

AttachedUnlessStalled::AttachedUnlessStalled() : was_attached_(self.attached()) {
  if (was_attached_) return;
  start_engine();  // the environment may set the timeout
  attach_within(stall_timeout());
}

AttachedUnlessStalled::~AttachedUnlessStalled() {
  if (!was_attached_) detach();
}

void poll(Vouched vouched) noexcept {
  Mutator& mutator = this_mutator();
  if (vouched == Vouched::yes || self.release_depth == 0) {
    mutator.safepoints += 1;
    if (Gate::closed()) {
      // Arriving and waiting are one step, or the pause could end and the next begin in between.
      leave(mutator, Stop::yes);
      enter_after_pause(mutator);
    } else if (gil_wanted()) {
      detach();
      attach();
    }
    if (!self.inhibited()) settle_queue();
  }
  mutator.flush_outboxes();
  mutator.take_returned();
  const std::lock_guard lock(mutator.mutex);
  open_bins_unless_wanted(mutator);
}

void safepoint_slow() noexcept {
  if (!self.attached()) return;
  if (self.owes_look || look_wanted.load(std::memory_order_relaxed)) pay_owed_look();
  poll(Vouched::yes);
}

Waiting::Waiting() noexcept : was_attached_(self.attached()) {
  refuse_inside_trace("waits for a lock or a thread");
  if (was_attached_) step_out(self.release_depth == 0 ? Stop::yes : Stop::no);
}

Waiting::~Waiting() {
  if (was_attached_) attach();
}

void join(std::thread& thread) {
  const Waiting waiting;
  thread.join();
}

}  // namespace ftgc::detail

uint32_t ftgc::thread_tag() { return detail::tag_number(detail::enrolled().tag); }
