#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <ftgc/policy.h>

#include "budget.h"
#include "confirmation.h"
#include "grouping.h"
#include "notes.h"
#include "search.h"

namespace ftgc::incremental {

// One pass over the old heap, a slice at a time. It frees all that was garbage there when it began.
class Cycle {
 public:
  Cycle(Scratch<uint8_t> scratch, PageId limit, std::vector<ObjectId>& roots)
      : notes_(std::move(scratch)), limit_(limit), search_(notes_, limit, roots) {}

  bool done() const { return grouped_ && confirmation_.done(); }

  // Returns how many objects it proposed.
  size_t advance(Pause& pause, Budget& budget, size_t portion) {
    if (grouped_) return confirmation_.advance(pause, budget, portion);
    searched_ = searched_ || search_.advance(pause, budget);
    grouped_ = searched_ && grouping_.advance(pause, budget);
    return 0;
  }

 private:
  Notes notes_;
  PageId limit_;
  Groups groups_;
  Search search_;
  Grouping grouping_{notes_, limit_, groups_};
  Confirmation confirmation_{notes_, groups_};
  bool searched_ = false;
  bool grouped_ = false;
};

}  // namespace ftgc::incremental
