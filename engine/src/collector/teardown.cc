#include "collector/teardown.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <ranges>
#include <utility>

#include <ftgc/detail/checks.h>
#include <ftgc/detail/scheme.h>

#include "base/timeline.h"
#include "collector/pacing.h"
#include "collector/permit.h"
#include "collector/sever.h"
#include "collector/steering/alarm.h"
#include "collector/usage.h"
#include "counting/spill.h"
#include "memory/heap.h"

namespace ftgc::detail {
namespace {

// A collection that uses more marks than this gives them back to the system.
constexpr size_t max_kept_mark_bytes = chunk_size;

constinit PageSet doomed_pages;
constinit PageSet remaining;  // of those; some in the middle may be done
constinit size_t pages_examined = 0;
constinit std::optional<Clock::duration> slice_length;
constinit uint64_t slice_began_at = 0;  // on the clock of allocation
constinit Relaxed<bool> help_welcome;
constinit std::atomic<unsigned> participants = 0;  // zero between teardowns

// An edge to garbage is just forgotten. Its mark tells, so its target may be gone already, and each
// page can be finished while it is in the cache.
void empty_fields(const Extent& extent, Objects garbage, Marks marks) {
  for (FieldMap fields = extent.fields; fields != 0; fields &= fields - 1) {
    const size_t offset = static_cast<size_t>(std::countr_zero(fields)) * sizeof(Header*) -
                          extent.type->header_offset;
    for (Header* object : garbage) {
      Header* target = empty_field(advance(object, offset));
      if (target != nullptr && !is_white(marks[target])) release(target);
    }
  }
}

bool try_claim(Extent& extent) {
  const std::atomic_ref claimed(extent.claimed);
  return !claimed.load(std::memory_order_relaxed) &&
         !claimed.exchange(true, std::memory_order_relaxed);
}

void tear_down(const Extent& extent) {
  const Marks marks;
  CellBuffer buffer;
  const Objects garbage = extent.select(marks, buffer, is_white);
  if ((extent.flags_seen & flag::spilled) != 0) {
    for (Header* object : garbage) {
      if (object->has(flag::spilled)) forget_spill(object);
    }
  }
  empty_fields(extent, garbage, marks);
  extent.type->destroy(garbage);

  // No load can be looking at these cells: none was in flight in the pause that condemned them.
  CellChain cells;
  for (Header* cell : garbage | std::views::reverse) {
    if constexpr (checked) seal_cell(cell);
    cells.push(cell);
  }
  self.heap->new_objects.add(*extent.type, -int64_t{cells.count});
  self.heap->free(*extent.page, cells);
  note_progress();
}

// One thread's turn at the teardown. It ends when its time is up and it has met its quota of bytes.
class Turn {
 public:
  explicit Turn(std::optional<Clock::duration> length, Clock::time_point since = Clock::now(),
                uint64_t quota = 0)
      : deadline_(length ? since + *length : never), quota_(quota) {}

  void own_pages() {
    for (Extent& extent : remaining) {
      if (extent.owner == self.heap && !take(extent)) return;
    }
  }

  // From the far end, so as to meet the owners late.
  void any_pages() {
    for (Extent& extent : remaining | std::views::reverse) {
      if (!take(extent)) return;
    }
  }

  void all_pages() {
    own_pages();
    any_pages();
  }

  bool took_any() const { return took_any_; }

 private:
  static constexpr Clock::time_point never = Clock::time_point::max();

  // Returns whether the turn goes on.
  bool take(Extent& extent) {
    if (over_ || !try_claim(extent)) return !over_;
    tear_down(extent);
    took_any_ = true;
    quota_ -= std::min<uint64_t>(quota_, extent.type->slices_per_page * slice_size);
    over_ = deadline_ != never && quota_ == 0 && Clock::now() >= deadline_;
    return !over_;
  }

  Clock::time_point deadline_;
  uint64_t quota_;
  bool over_ = false;
  bool took_any_ = false;
};

void take_turn(Turn turn, void (Turn::*pages)()) {
  TimelineScope slice("teardown slice");
  self.collecting = true;
  (turn.*pages)();
  if (!turn.took_any()) slice.cancel();
  self.collecting = false;
}

void end_collection() {
  const Marks marks;
  for (const Extent& extent : doomed_pages) std::ranges::fill(extent.marks(marks), Mark::black);
  if (pages_examined * mark_bytes_per_slice > max_kept_mark_bytes) {
    return_to_system(arena().space().marks, arena().usable_slices() * mark_bytes_per_slice);
  }
  remaining = {};
  look_again_after(0);
}

void leave() {
  // Release and acquire: every participant's reading of the marks comes before their clearing.
  if (participants.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  help_welcome = false;
  while (!remaining.empty() && remaining.front().claimed) remaining = remaining.subspan(1);
  while (!remaining.empty() && remaining.back().claimed) {
    remaining = remaining.first(remaining.size() - 1);
  }
  if (remaining.empty()) {
    end_collection();
  } else {
    look_again_after(2 * slice_size);
    set_alarm(std::chrono::milliseconds(10));  // the program may stop allocating
  }
  return_permit();
}

void help_with(void (Turn::*pages)()) {
  if (!help_welcome) return;
  unsigned count = participants.load(std::memory_order_relaxed);
  do {
    if (count == 0) return;
  } while (!participants.compare_exchange_weak(count, count + 1, std::memory_order_acquire,
                                               std::memory_order_relaxed));
  // This may be a later teardown than the one first seen.
  if (help_welcome) take_turn(Turn(slice_length), pages);
  leave();
}

void admit(Help help) {
  help_welcome = help == Help::welcome;
  participants.store(1, std::memory_order_release);
}

}  // namespace

void open_teardown(PageSet doomed, size_t examined, Help help,
                   std::optional<Clock::duration> slice) noexcept {
  pages_examined = examined;
  doomed_pages = remaining = doomed;
  slice_length = slice;
  slice_began_at = allocation_clock();
  admit(help);
}

void run_teardown(Clock::time_point since) noexcept { Turn(slice_length, since).all_pages(); }

void close_teardown() noexcept { leave(); }

void tear_down_own_pages() noexcept { help_with(&Turn::own_pages); }

void tear_down_any_pages() noexcept { help_with(&Turn::any_pages); }

bool teardown_is_suspended() noexcept { return !remaining.empty(); }

// However slow the destructors, it frees twice the pages that the program has taken meanwhile.
void resume_teardown() noexcept {
  const uint64_t since = std::exchange(slice_began_at, allocation_clock());
  const Turn turn(slice_length, Clock::now(), 2 * (slice_began_at - since));
  admit(Help::welcome);
  take_turn(turn, &Turn::all_pages);
  leave();
}

void finish_suspended_teardown() noexcept {
  if (!teardown_is_suspended()) return;
  take_turn(Turn(std::nullopt), &Turn::any_pages);
  end_collection();
}

}  // namespace ftgc::detail
