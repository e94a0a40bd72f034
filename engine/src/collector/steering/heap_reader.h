#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <ftgc/policy/heap_view.h>
#include <ftgc/tracer.h>

#include "collector/steering/object_ids.h"

namespace ftgc::detail {

// The page at this place, if it has objects that a collection could free.
Page* find_page(PageId id) noexcept;

// The grey objects of the set, or as many as there is memory for.
std::vector<ObjectId> roots_of(PageSet set) noexcept;

// One thread's answers to the questions of a HeapView.
class HeapReader final : EdgeSink {
 public:
  ObjectIds objects(PageId id, int min_age);
  int age(ObjectId id) const;
  std::span<const int64_t> counts(ObjectIds ids);
  ObjectIds edges(ObjectIds ids, Edges kind);

  // Those that the ids name.
  Objects find_all(ObjectIds ids);

 private:
  void consume(Objects targets) noexcept override;
  bool may_be_reachable(Header* /*key*/) const noexcept override { return kind_ == Edges::all; }

  ObjectIdMap ids_;
  std::vector<Header*> found_;
  std::vector<ObjectId> objects_;
  std::vector<int64_t> counts_;
  std::vector<ObjectId> edges_;  // the first `edge_count_`
  size_t edge_count_ = 0;
  Edges kind_ = Edges::strong;
  bool out_of_memory_ = false;
};

}  // namespace ftgc::detail
