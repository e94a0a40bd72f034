#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include <ftgc/policy.h>

#include "budget.h"
#include "grouping.h"
#include "notes.h"

namespace ftgc::incremental {

// Hands the groups to the exact check from the last to the first, so that whatever garbage refers
// to a group has gone before its turn.
class Confirmation {
 public:
  Confirmation(Notes& notes, Groups& groups) : notes_(notes), groups_(groups) {}

  static constexpr size_t work_per_object = 4;

  bool done() const { return groups_.sizes.empty(); }

  // Proposes up to `portion` objects, or works on one group that is larger. Returns how many.
  size_t advance(Pause& pause, Budget& budget, size_t portion) {
    pause.phase("propose");
    if (large_ || (!done() && groups_.sizes.back() > portion)) return advance_large(pause, budget);
    size_t count = 0;
    for (; !done() && count + groups_.sizes.back() <= portion; groups_.sizes.pop_back()) {
      count += groups_.sizes.back();
    }
    return propose(pause, budget, count);
  }

 private:
  static constexpr size_t batch = 256;

  // A large group means a long pause, so it is first weighed in slices: its counts, less the edges
  // within it. If anything is left, it is alive.
  struct Large {
    size_t size;
    size_t flagged = 0;
    size_t weighed = 0;
    int64_t balance = 0;
  };

  size_t advance_large(Pause& pause, Budget& budget) {
    Large& group = large_ ? *large_ : large_.emplace(Large{groups_.sizes.back()});
    while (!budget.exhausted()) {
      if (group.flagged < group.size) {
        for (const ObjectId object : next(group.flagged, group.size))
          notes_.raise(object, Notes::open);
      } else if (group.weighed < group.size) {
        group.balance += weigh(pause, next(group.weighed, group.size));
      } else if (group.balance > 0 && group.size != 0) {
        const size_t count = std::min(group.size, batch);
        drop(count);
        group.size -= count;
      } else {
        const size_t size = group.size;
        large_.reset();
        groups_.sizes.pop_back();
        return propose(pause, budget, size);
      }
      budget.spend(batch);
    }
    return 0;
  }

  int64_t weigh(HeapView& heap, ObjectIds objects) const {
    const std::span<const int64_t> counts = heap.counts(objects);
    return std::reduce(counts.begin(), counts.end()) -
           std::ranges::count_if(heap.edges(objects, Edges::all),
                                 [&](ObjectId target) { return notes_.has(target, Notes::open); });
  }

  // The next batch of the last `size` objects.
  ObjectIds next(size_t& taken, size_t size) {
    const auto end = groups_.objects.end() - static_cast<ptrdiff_t>(taken);
    some_.assign(end - static_cast<ptrdiff_t>(std::min(size - taken, batch)), end);
    taken += some_.size();
    return some_;
  }

  void drop(size_t count) { groups_.objects.resize(groups_.objects.size() - count); }

  size_t propose(Pause& pause, Budget& budget, size_t count) {
    for (size_t taken = 0; taken < count;) pause.propose_objects(next(taken, count));
    drop(count);
    budget.spend(work_per_object * count);
    return count;
  }

  Notes& notes_;
  Groups& groups_;
  std::optional<Large> large_;
  std::vector<ObjectId> some_;
};

}  // namespace ftgc::incremental
