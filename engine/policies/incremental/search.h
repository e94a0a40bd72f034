#pragma once

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include <ftgc/policy.h>

#include "budget.h"
#include "notes.h"

namespace ftgc::incremental {

// Subtraction and marking, spread over slices, with no write barrier. Garbage never changes, so all
// that was garbage at the start ends up a suspect. A live object may too, if the program has moved
// references meanwhile.
class Search {
 public:
  // `roots` holds some that the last search found, and gets some that this one does.
  Search(Notes& notes, PageId limit, std::vector<ObjectId>& roots)
      : notes_(notes), limit_(limit), roots_(roots) {}

  // Returns whether it is complete.
  bool advance(Pause& pause, Budget& budget) {
    return clear(pause, budget) && tally(pause, budget) && mark(pause, budget);
  }

 private:
  static constexpr size_t batch = 128;
  static constexpr size_t work_per_page = 16;
  static constexpr size_t max_kept_roots = 1024;

  bool clear(Pause& pause, Budget& budget) {
    if (cleared_ < limit_) pause.phase("clear");
    for (; cleared_ < limit_; ++cleared_) {
      if (budget.exhausted()) return false;
      notes_.clear(cleared_, cleared_ + 1);
      budget.spend(work_per_page);
    }
    return true;
  }

  // Counts the edges to each object from those that are past the nursery.
  bool tally(Pause& pause, Budget& budget) {
    if (tallied_) return true;
    pause.phase("tally");
    while (!budget.exhausted()) {
      const std::optional<PageInfo> page = to_tally_.next(pause);
      tallied_ = !page;
      if (!page) return true;
      const ObjectIds objects = pause.objects(page->id, page->young_bytes != 0 ? 1 : 0);
      for (const ObjectId object : objects) notes_.raise(object, Notes::suspect);
      const ObjectIds targets = pause.edges(objects, Edges::all);
      notes_.prefetch(targets);
      for (const ObjectId target : targets) notes_.increment(target);
      budget.spend(work_per_page + objects.size(), targets.size());
    }
    return false;
  }

  bool mark(Pause& pause, Budget& budget) {
    pause.phase("acquit");
    // They often reach most of the heap, whose counts then need no reading.
    if (!std::exchange(tried_kept_roots_, true))
      find_roots(pause, std::exchange(roots_, {}), budget);
    while (!budget.exhausted()) {
      if (!to_trace_.empty()) {
        trace_batch(pause, budget);
      } else if (const std::optional<PageInfo> page = to_root_.next(pause)) {
        some_.clear();
        notes_.add_suspects(pause, *page, some_);
        find_roots(pause, some_, budget);
      } else {
        return true;
      }
    }
    return false;
  }

  // Counts are read after the whole tally, so that an edge which has gone since hides no garbage.
  void find_roots(HeapView& heap, ObjectIds objects, Budget& budget) {
    const std::span<const int64_t> counts = heap.counts(objects);
    for (size_t index = 0; index < objects.size(); ++index) {
      const ObjectId object = objects[index];
      if (!notes_.has(object, Notes::suspect)) continue;
      if (counts[index] <= static_cast<int64_t>(notes_.number(object))) continue;
      acquit(object);
      if (roots_.size() < max_kept_roots) roots_.push_back(object);
    }
    budget.spend(work_per_page + objects.size());
  }

  void trace_batch(HeapView& heap, Budget& budget) {
    const auto from = to_trace_.end() - static_cast<ptrdiff_t>(std::min(to_trace_.size(), batch));
    some_.assign(from, to_trace_.end());
    to_trace_.erase(from, to_trace_.end());
    const ObjectIds targets = heap.edges(some_);
    notes_.prefetch(targets);
    for (const ObjectId target : targets) {
      if (notes_.has(target, Notes::suspect)) acquit(target);
    }
    budget.spend(some_.size(), targets.size());
  }

  void acquit(ObjectId object) {
    notes_.reset(object);
    to_trace_.push_back(object);
  }

  Notes& notes_;
  PageId limit_;
  std::vector<ObjectId>& roots_;
  PageId cleared_ = 0;
  PageWalk to_tally_{limit_};
  bool tallied_ = false;
  bool tried_kept_roots_ = false;
  PageWalk to_root_{limit_};
  std::deque<ObjectId> to_trace_;  // a vector would stop to copy itself
  std::vector<ObjectId> some_;
};

}  // namespace ftgc::incremental
