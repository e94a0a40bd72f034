#include "memory/arena.h"

#include <algorithm>
#include <mutex>

#include "base/settings.h"

namespace ftgc::detail {
namespace {

// Faulting memory in again costs about as much as filling it with objects, so some is kept.
constexpr size_t min_idle_allowance = (size_t{64} << 20) / slice_size;

size_t slice_limit() {
  const size_t bytes = settings.heap_limit;
  return bytes == 0 ? SIZE_MAX : bytes / slice_size;
}

}  // namespace

Arena::Arena() : used_(space_.bitmaps[0]), leading_(space_.bitmaps[1]), idle_(space_.bitmaps[2]) {}

Page* Arena::acquire(size_t slices, Use use) noexcept {
  const std::lock_guard lock(mutex_);
  if (used_slices_ + slices > slice_limit()) return nullptr;
  const size_t begin = find_run(slices);
  const size_t end = begin + slices;
  if (end > usable_slices_ && !grow_to(end, use)) return nullptr;

  used_slices_ += used_.assign(begin, end, true);
  idle_slices_ -= idle_.assign(begin, end, false);
  leading_.assign(begin, begin + 1, true);
  trim();
  return &space_.pages[begin];
}

void Arena::release(std::span<Page* const> pages, size_t slices_each) noexcept {
  const std::lock_guard lock(mutex_);
  for (const Page* page : pages) {
    const size_t begin = index_of(page);
    leading_.assign(begin, begin + 1, false);
    used_slices_ -= used_.assign(begin, begin + slices_each, false);
    idle_slices_ += idle_.assign(begin, begin + slices_each, true);
    lowest_free_ = std::min(lowest_free_, begin);
  }
  trim();
}

// The run may reach beyond the usable slices, all of which are free.
size_t Arena::find_run(size_t slices) {
  const size_t usable = usable_slices_;
  size_t begin = lowest_free_ = used_.find(lowest_free_, usable, false);
  for (;;) {
    const size_t end = std::min(begin + slices, usable);
    const size_t obstacle = used_.find(begin, end, true);
    if (obstacle == end) return begin;
    begin = used_.find(obstacle, usable, false);
  }
}

bool Arena::grow_to(size_t slices, Use use) {
  if (slices > space_.slices) return false;
  const size_t old = usable_slices_;
  const size_t usable = round_up(slices, chunk_slices);
  const bool huge_pages = settings.huge_pages && use == Use::dense && usable > chunk_slices;
  if (!make_usable(space_.heap + old * slice_size, (usable - old) * slice_size, huge_pages)) {
    return false;
  }
  show_to_leak_checker(space_.pages + old, (usable - old) * sizeof(Page));
  usable_slices_ = usable;
  return true;
}

size_t Arena::idle_allowance() const {
  const size_t used = used_slices_;
  return std::min(std::max(used, min_idle_allowance), std::max(slice_limit(), used) - used);
}

// Whole chunks go first, because purging part of one breaks up its huge page.
void Arena::trim() {
  const size_t allowance = idle_allowance();
  if (idle_slices_ <= allowance) return;
  const size_t keep = allowance - allowance / 4;
  purge(keep, chunk_slices);
  if (idle_slices_ > allowance - allowance / 8) purge(keep, 1);
}

// Keeps the lowest `keep` idle slices, which will be reused first.
void Arena::purge(size_t keep, size_t unit) {
  const size_t usable = usable_slices_;
  size_t end = 0;
  for (size_t begin; (begin = idle_.find(end, usable, true)) < usable;) {
    end = idle_.find(begin, usable, false);
    const size_t kept = std::min(keep, end - begin);
    keep -= kept;
    const size_t from = round_up(begin + kept, unit);
    const size_t to = end / unit * unit;
    if (from < to) {
      return_to_system(space_.heap + from * slice_size, (to - from) * slice_size);
      idle_slices_ -= idle_.assign(from, to, false);
    }
  }
}

}  // namespace ftgc::detail
