#include "collector/pacing.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/collect.h>
#include <ftgc/size.h>

#include "base/settings.h"
#include "collector/backpressure.h"
#include "collector/census.h"
#include "collector/dispatch.h"
#include "collector/permit.h"
#include "collector/steering/alarm.h"
#include "collector/steering/steering.h"
#include "collector/teardown.h"
#include "collector/usage.h"
#include "threads/attachment.h"
#include "threads/mutator.h"
#include "threads/pause.h"
#include "threads/upcalls.h"

namespace ftgc {
namespace detail {
namespace {

using namespace std::chrono_literals;

constexpr uint64_t never = UINT64_MAX;
constexpr size_t least_allowance = 4 * slice_size;

constinit std::atomic<bool> enabled = true;
constinit std::atomic<bool> collection_requested = false;

// A look is due when either clock reaches its mark.
constinit Relaxed<uint64_t> look_at_bytes;
constinit Relaxed<uint64_t> look_at_objects;

// A look was wanted while none could be made. This lets threads return to their fast paths
// meanwhile.
constinit std::atomic<bool> look_put_off = false;

// These two are the permit's.
constinit uint64_t last_ended_at = 0;
constinit size_t live_at_last_try = 0;

uint64_t after(uint64_t now, uint64_t wait) { return now + std::min(wait, never - now); }

bool take(std::atomic<bool>& flag) { return flag.load() && flag.exchange(false); }

bool look_is_due(uint64_t now) {
  return now >= look_at_bytes || look_wanted.load(std::memory_order_relaxed) ||
         (self.counts_objects() &&
          static_cast<uint64_t>(self.heap->new_objects.total()) >= look_at_objects);
}

// If the reason ends meanwhile, either this or whoever ends it sees the other.
void put_off_look() {
  if (!take(look_wanted)) return;
  look_put_off = true;
  if (!permit_is_taken()) recall_look();
}

// The looking thread may be preempted, so the others have a limit even before it decides.
void schedule_look(uint64_t at_bytes, uint64_t at_objects) {
  look_at_bytes = at_bytes;
  look_at_objects = at_objects;
  set_overdue_at(after(at_bytes, std::max(least_allowance, (at_bytes - last_ended_at) / 4)));
}

// While a collection runs, the others may allocate this much.
void allow(uint64_t bytes) {
  look_at_bytes = after(allocation_clock(), bytes);
  look_at_objects = never;
  set_overdue_at(look_at_bytes);
}

size_t greatest_allowance() { return std::max<size_t>(settings.min_growth, baseline_bytes() / 4); }

Occasion occasion_for(const Decision& decision, Asker asker) {
  return {asker, decision.cause, decision.everything ? std::optional(oldest_age) : std::nullopt};
}

// The straggler may only have lost its core, so the heap is not left to grow without bound.
bool backing_off(const Usage& usage) {
  return stop_world_backing_off() && !usage.has_grown(live_at_last_try, usage.min_growth, 100);
}

// With the permit, which it passes on. Returns whether it began a collection or went on with one.
bool look(Events events) {
  if (teardown_is_suspended()) {
    put_off_look();
    allow(least_allowance);
    resume_teardown();
    return true;
  }
  // Before the events are read, so that a later one gets a look of its own.
  take(look_wanted);
  events.request = take(collection_requested);

  const Usage usage = sample_usage();
  const Decision decision = steering().decide(usage, events);
  set_alarm(decision.again_after_time);
  if (decision.cause.empty() || backing_off(usage)) {
    if (events.request && !decision.cause.empty()) repeat_request();
    schedule_look(std::min(next_census(), after(usage.allocated_bytes, decision.again_after_bytes)),
                  after(usage.new_objects, decision.again_after_objects));
    return_permit();
    return false;
  }
  // No more than led up to it, or a policy that collects little at a time would fall behind.
  allow(std::max<uint64_t>(
      least_allowance,
      std::min<uint64_t>(usage.allocated_bytes - last_ended_at, greatest_allowance())));
  live_at_last_try = usage.live_bytes;
  Occasion occasion = occasion_for(decision, Asker::trigger);
  occasion.requested = events.request;
  start_collection(occasion);
  return true;
}

void look_at_exit() noexcept {
  if (!may_collect_automatically()) return;
  const Decision decision = steering().decide_at_exit();
  if (decision.cause.empty()) return;
  try {
    const AttachedUnlessStalled attached;
    collect_and_wait(occasion_for(decision, Asker::caller));
  } catch (const Stalled&) {  // NOLINT(bugprone-empty-catch): the program ends all the same
  }
}

}  // namespace

bool may_collect_automatically() noexcept {
  return enabled && !self.inhibited() && !self.collecting && self.release_depth == 0;
}

void pace_allocation(size_t bytes) noexcept {
  self.owes_look = false;
  if (bytes != 0) allocated_bytes.fetch_add(bytes, std::memory_order_relaxed);
  if (!look_is_due(allocation_clock()) || self.collecting) return;
  if (!enabled) return put_off_look();
  // Otherwise a thread that takes all its pages under a lock or in a release would never collect.
  if (!may_collect_automatically()) return self.owe_look();
  if (try_take_permit()) {
    look({});
  } else {
    put_off_look();
    let_collection_catch_up();
  }
}

void want_look() noexcept {
  look_wanted = true;
  interrupt_all_mutators();
}

// A thread ignores `look_wanted` while it collects, so that one needs another interrupt too.
void recall_look() noexcept {
  if (enabled && (take(look_put_off) || look_wanted)) want_look();
}

void pay_owed_look() noexcept {
  if (self.attached() && !self.inhibited()) pace_allocation(0);
}

void account_external_bytes(ptrdiff_t change) noexcept {
  if (!self.attached()) {
    unowned_external_bytes.fetch_add(change, std::memory_order_relaxed);
    if (change > 0)
      allocated_bytes.fetch_add(static_cast<size_t>(change), std::memory_order_relaxed);
    return;
  }
  Mutator& mutator = this_mutator();
  mutator.external_bytes += change;
  if (change < 0) return;
  mutator.unpaced_bytes += static_cast<size_t>(change);
  if (mutator.unpaced_bytes < slice_size) return;
  const size_t bytes = std::exchange(mutator.unpaced_bytes, 0);
  if (allocated_bytes.fetch_add(bytes, std::memory_order_relaxed) + bytes >= look_at_bytes)
    self.owe_look();
}

void note_collection_began() noexcept { allow(greatest_allowance()); }

void look_again_after(size_t bytes) noexcept {
  last_ended_at = allocation_clock();
  schedule_look(last_ended_at + bytes, never);
}

void repeat_request() noexcept {
  collection_requested = true;
  set_alarm(20ms);
}

void watch_for_exit() noexcept { std::atexit(look_at_exit); }

}  // namespace detail

void enable() noexcept {
  detail::enabled = true;
  detail::recall_look();
}
void disable() noexcept { detail::enabled = false; }
bool is_enabled() noexcept { return detail::enabled; }

void request_collection() noexcept {
  detail::collection_requested = true;
  detail::want_look();
}

bool notify_idle() {
  using namespace detail;
  const AttachedUnlessStalled attached;
  safepoint();
  if (!may_collect_automatically() || !try_take_permit() || !look({.idle = true})) return false;
  if (settings.finalizer_thread) await_collection();
  return true;
}

}  // namespace ftgc
