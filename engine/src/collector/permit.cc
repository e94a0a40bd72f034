#include "collector/permit.h"

#include <atomic>
#include <optional>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/collect.h>

#include "base/fair_lock.h"
#include "base/forever.h"
#include "collector/pacing.h"
#include "collector/teardown.h"
#include "threads/gate.h"
#include "threads/mutator.h"
#include "threads/pause.h"

namespace ftgc::detail {
namespace {

struct Permit : FairLock<Mutator> {};

// Several threads may add at once and lose a step, which does no harm.
alignas(64) constinit Relaxed<uint64_t> steps;

}  // namespace

bool try_take_permit() noexcept { return forever<Permit>().try_lock(this_mutator()); }

void take_permit() {
  if (try_take_permit()) return;

  uint64_t seen = progress();
  Clock::time_point moved_at = Clock::now();
  const auto watch = [&](const Permit::Wait& wait) -> std::optional<Clock::time_point> {
    const Clock::time_point now = Clock::now();
    const uint64_t before = std::exchange(seen, progress());
    if (before != seen || Gate::closed()) moved_at = now;
    if (now - std::max(moved_at, wait.since) >= stall_timeout()) return std::nullopt;
    return now + complain_after();
  };
  const Detached detached;
  if (!forever<Permit>().lock(this_mutator(), watch)) {
    throw Stalled(
        "ftgc: cannot collect: a finalizer, action or destructor of the collection in progress "
        "does not return. Does it wait for this thread, or for a lock that this thread holds?");
  }
}

void await_collection() {
  take_permit();
  return_permit();
}

bool permit_is_taken() noexcept { return forever<Permit>().is_locked(); }

// A suspended teardown sets its own pace, and looks wait for its end.
void return_permit() noexcept {
  const bool suspended = teardown_is_suspended();
  forever<Permit>().unlock();
  if (!suspended) recall_look();
}

void note_progress() noexcept { steps += 1; }

uint64_t progress() noexcept { return steps + pause_totals.completed + pause_totals.called_off; }

}  // namespace ftgc::detail
