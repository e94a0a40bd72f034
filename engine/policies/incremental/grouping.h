#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include <ftgc/policy.h>

#include "budget.h"
#include "notes.h"

namespace ftgc::incremental {

// Groups of objects, one after another. No group has an edge to a later one.
struct Groups {
  std::deque<ObjectId> objects;
  std::deque<size_t> sizes;
};

// Splits the suspects into strongly connected groups, the least that the exact check can free. This
// is Gabow's path-based search (2000), able to stop after any step. An open object's number is its
// place among the open ones.
class Grouping {
 public:
  Grouping(Notes& notes, PageId limit, Groups& groups)
      : notes_(notes), groups_(groups), pages_(limit) {}

  // Returns whether it is complete.
  bool advance(Pause& pause, Budget& budget) {
    pause.phase("group");
    for (; !budget.exhausted(); budget.spend(1)) {
      if (closing_ != 0) {
        close_one();
      } else if (!path_.empty() && path_.back().to_visit == to_visit_.size()) {
        leave();
      } else if (!to_visit_.empty()) {
        visit(pause, budget);
      } else if (const std::optional<PageInfo> page = pages_.next(pause)) {
        notes_.add_suspects(pause, *page, to_visit_);
        budget.spend(16 + to_visit_.size());
      } else {
        return true;
      }
    }
    return false;
  }

 private:
  struct Step {
    size_t place;
    size_t to_visit;  // how many were waiting before its edges
  };

  void visit(HeapView& heap, Budget& budget) {
    const ObjectId object = to_visit_.back();
    to_visit_.pop_back();
    if (notes_.has(object, Notes::open)) {
      // One at a time, since the edge that closes a huge ring joins millions.
      if (starts_.back() <= notes_.number(object)) return;
      starts_.pop_back();
      to_visit_.push_back(object);
    } else if (notes_.has(object, Notes::suspect)) {
      enter(object);
      const ObjectIds targets = heap.edges({&object, 1}, Edges::all);
      for (const ObjectId target : targets) {
        if (notes_.has(target, Notes::suspect) || notes_.has(target, Notes::open)) {
          to_visit_.push_back(target);
        }
      }
      budget.spend(1, targets.size());
    }
  }

  void enter(ObjectId object) {
    notes_.reset(object);
    notes_.raise(object, Notes::open);
    notes_.set_number(object, open_.size());
    path_.push_back({open_.size(), to_visit_.size()});
    starts_.push_back(open_.size());
    open_.push_back(object);
  }

  void leave() {
    const size_t place = path_.back().place;
    path_.pop_back();
    if (starts_.back() != place) return;
    starts_.pop_back();
    closing_ = open_.size() - place;
    groups_.sizes.push_back(closing_);
  }

  void close_one() {
    notes_.reset(open_.back());
    groups_.objects.push_back(open_.back());
    open_.pop_back();
    --closing_;
  }

  Notes& notes_;
  Groups& groups_;
  PageWalk pages_;
  std::deque<ObjectId> to_visit_;
  std::deque<Step> path_;
  std::deque<ObjectId> open_;
  std::deque<size_t> starts_;  // of the groups that the open objects form so far
  size_t closing_ = 0;         // open objects still to move to the newest group
};

}  // namespace ftgc::incremental
