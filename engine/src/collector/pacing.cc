#include "collector/pacing.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <thread>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/collect.h>
#include <ftgc/size.h>

#include "base/settings.h"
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
namespace {
constinit std::atomic<bool> enabled = true;
constinit std::atomic<bool> look_put_off = false;  // until collection is enabled
}  // namespace

void enable() noexcept {
  enabled = true;
  if (look_put_off && look_put_off.exchange(false)) detail::want_look();
}
void disable() noexcept { enabled = false; }
bool is_enabled() noexcept { return enabled; }

namespace detail {
namespace {

using namespace std::chrono_literals;

constexpr uint64_t never = UINT64_MAX;

// A look is due when either clock reaches its mark.
constinit Relaxed<uint64_t> look_at_bytes;
constinit Relaxed<uint64_t> look_at_objects;

// When the others must stop allocating, because the collection in progress is falling behind.
constinit Relaxed<uint64_t> overdue_at = never;
constinit Relaxed<uint64_t> stuck_at_progress = never;

constinit std::atomic<bool> collection_requested = false;

uint64_t after(uint64_t now, uint64_t wait) { return now + std::min(wait, never - now); }

bool look_is_due(uint64_t now) {
  return now >= look_at_bytes || look_wanted.load(std::memory_order_relaxed) ||
         (self.counts_objects() &&
          static_cast<uint64_t>(self.heap->new_objects.total()) >= look_at_objects);
}

Occasion occasion_for(const Decision& decision, Asker asker) {
  return {asker, decision.cause, decision.everything ? std::optional(oldest_age) : std::nullopt};
}

// With the permit, which it passes on. Returns whether it began a collection or went on with one.
bool look(Events events) {
  if (teardown_is_suspended()) {
    resume_teardown();
    return true;
  }
  // Acquire, and before the events are read: a later one wants another look.
  if (look_wanted.load(std::memory_order_relaxed)) look_wanted.exchange(false);
  events.request = collection_requested.load() && collection_requested.exchange(false);

  const Usage usage = sample_usage();
  const Decision decision = steering().decide(usage, events);
  look_at_bytes = std::min(next_census(), after(usage.allocated_bytes, decision.again_after_bytes));
  look_at_objects = after(usage.new_objects, decision.again_after_objects);
  set_alarm(decision.again_after_time);

  if (decision.cause.empty() || stop_world_backing_off()) {
    return_permit();
    return false;
  }
  hold_allocation_to(Allowance::usual);
  start_collection(occasion_for(decision, Asker::trigger));
  return true;
}

void look_at_exit() noexcept {
  if (!enabled || self.collecting) return;
  const Decision decision = steering().decide_at_exit();
  if (decision.cause.empty()) return;
  try {
    const AttachedUnlessStalled attached;
    collect_and_wait(occasion_for(decision, Asker::caller));
  } catch (const Stalled&) {  // NOLINT(bugprone-empty-catch): the program ends all the same
  }
}

// Waits only while the collection moves: its user code may be waiting for this very thread.
void let_collection_catch_up() {
  constexpr auto nap = 100us;
  constexpr auto patience = 20ms;

  Clock::time_point moved_at = Clock::now();
  for (uint64_t seen = progress(); seen != stuck_at_progress;) {
    tear_down_any_pages();
    if (allocation_clock() < overdue_at) return;
    {
      const Detached detached;
      std::this_thread::sleep_for(nap);
    }
    const uint64_t before = std::exchange(seen, progress());
    if (before != seen) {
      moved_at = Clock::now();
    } else if (Clock::now() - moved_at > patience) {
      stuck_at_progress = seen;
    }
  }
}

}  // namespace

bool may_collect_automatically() noexcept {
  return enabled && !self.inhibited() && !self.collecting && self.release_depth == 0;
}

void pace_allocation(size_t bytes) noexcept {
  self.owes_look = false;
  if (bytes != 0) allocated_bytes.fetch_add(bytes, std::memory_order_relaxed);
  const uint64_t now = allocation_clock();
  if (!look_is_due(now) || self.collecting) return;
  if (!enabled) {
    // Threads return to their fast paths meanwhile. Either this or enable() sees the other.
    if (look_wanted && look_wanted.exchange(false)) {
      look_put_off = true;
      if (enabled) want_look();
    }
    return;
  }
  // Otherwise a thread that takes all its pages under a lock or in a release would never collect.
  if (!may_collect_automatically()) return self.owe_look();
  if (try_take_permit()) {
    look({});
  } else if (now >= overdue_at) {
    let_collection_catch_up();
  }
}

void want_look() noexcept {
  look_wanted.store(true);
  interrupt_all_mutators();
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

void hold_allocation_to(Allowance allowance) noexcept {
  const size_t share = allowance == Allowance::usual ? baseline_bytes() / 4 : 0;
  overdue_at = after(allocation_clock(), std::max<size_t>(settings.min_growth, share));
  look_at_bytes = uint64_t{overdue_at};
  look_at_objects = never;
}

void look_again_after(size_t bytes) noexcept {
  overdue_at = never;
  look_at_bytes = allocation_clock() + bytes;
}

void watch_for_exit() noexcept { std::atexit(look_at_exit); }

}  // namespace detail

void request_collection() noexcept {
  detail::collection_requested.store(true);
  detail::want_look();
}

bool notify_idle() {
  using namespace detail;
  const AttachedUnlessStalled attached;
  safepoint();
  return may_collect_automatically() && try_take_permit() && look({.idle = true});
}

}  // namespace ftgc
