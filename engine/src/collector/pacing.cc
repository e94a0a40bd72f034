#include "collector/pacing.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/collect.h>
#include <ftgc/size.h>

#include "base/settings.h"
#include "collector/census.h"
#include "collector/dispatch.h"
#include "collector/permit.h"
#include "collector/policies.h"
#include "collector/teardown.h"
#include "threads/mutator.h"
#include "threads/pause.h"

namespace ftgc {
namespace {
constinit detail::Relaxed<bool> enabled = true;
}

void enable() noexcept { enabled = true; }
void disable() noexcept { enabled = false; }
bool is_enabled() noexcept { return enabled; }

namespace detail {
namespace {

using namespace std::chrono_literals;

constexpr uint64_t never = UINT64_MAX;

// The clock of this file: bytes of pages that threads have started to fill, and bytes declared
// outside the heap. Objects that die by count do not turn it back, so it says only when to look at
// the heap.
alignas(64) constinit std::atomic<uint64_t> allocated = 0;
constinit Relaxed<uint64_t> next_look;

// When the others must stop allocating, because the collection in progress is falling behind.
constinit Relaxed<uint64_t> overdue_at = never;
constinit Relaxed<uint64_t> stuck_at_progress = never;

constinit size_t baseline_bytes = 0;  // the permit's

size_t footprint() {
  const Census census = take_census();
  return census.bytes + census.external_bytes;
}

// A look costs a read for each page, so looks are further apart on a larger heap.
void schedule_look() {
  const size_t interval = std::max(settings.min_growth / 16, arena().used_bytes() / 16);
  next_look = allocated.load(std::memory_order_relaxed) + interval;
}

bool collection_is_due() {
  const size_t live_bytes = footprint();
  baseline_bytes = std::min(baseline_bytes, live_bytes);
  schedule_look();
  const HeapUsage usage{live_bytes, baseline_bytes, settings.min_growth, settings.growth_percent};
  return current_trigger().due(usage) && !stop_world_backing_off();
}

// Waits only while the collection moves: its user code may be waiting for this very thread.
void let_collection_catch_up() {
  constexpr auto nap = 100us;
  constexpr auto patience = 20ms;

  Clock::time_point moved_at = Clock::now();
  for (uint64_t seen = progress(); seen != stuck_at_progress;) {
    tear_down_any_pages();
    if (allocated.load(std::memory_order_relaxed) < overdue_at) return;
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
  if (bytes != 0) allocated.fetch_add(bytes, std::memory_order_relaxed);
  const uint64_t now = allocated.load(std::memory_order_relaxed);
  if (now < next_look || !enabled || self.collecting) return;
  // Otherwise a thread that takes all its pages under a lock or in a release would never collect.
  if (!may_collect_automatically()) return self.owe_look();
  if (!try_take_permit()) {
    if (now >= overdue_at) let_collection_catch_up();
  } else if (collection_is_due()) {
    note_collection_due();
    start_collection();
  } else {
    return_permit();
  }
}

void pay_owed_look() noexcept {
  if (self.attached() && !self.inhibited()) pace_allocation(0);
}

void account_external_bytes(ptrdiff_t change) noexcept {
  if (!self.attached()) {
    unowned_external_bytes.fetch_add(change, std::memory_order_relaxed);
    if (change > 0) allocated.fetch_add(static_cast<size_t>(change), std::memory_order_relaxed);
    return;
  }
  Mutator& mutator = this_mutator();
  mutator.external_bytes += change;
  if (change < 0) return;
  mutator.unpaced_bytes += static_cast<size_t>(change);
  if (mutator.unpaced_bytes < slice_size) return;
  const size_t bytes = std::exchange(mutator.unpaced_bytes, 0);
  if (allocated.fetch_add(bytes, std::memory_order_relaxed) + bytes >= next_look) self.owe_look();
}

void note_collection_due() noexcept {
  const size_t allowance = std::max<size_t>(settings.min_growth, baseline_bytes / 4);
  const uint64_t now = allocated.load(std::memory_order_relaxed);
  overdue_at = now + std::min<uint64_t>(allowance, never - now);
  next_look = uint64_t{overdue_at};
}

void note_collection_began(PageSet doomed) noexcept {
  note_collection_due();
  baseline_bytes = footprint();
  for (const Extent& extent : doomed) baseline_bytes -= extent.members * extent.type->cell_size;
  const auto has_external = [](const Extent& extent) {
    return extent.type->external_bytes != nullptr;
  };
  for_each_white(doomed, has_external, [](Header* object) {
    baseline_bytes -= std::min(baseline_bytes, type_at(object).external_bytes(object));
  });
}

void note_collection_ended() noexcept {
  overdue_at = never;
  next_look = 0;  // the leaves that the garbage owned have gone too, which lowers the baseline
}

}  // namespace detail
}  // namespace ftgc
