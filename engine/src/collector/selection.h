#pragma once

#include <cstddef>

#include "collector/marks.h"

namespace ftgc::detail {

// Gathers the set to examine, in a pause. Whatever is added twice is in it once. It takes time in
// proportion to what is added, and no memory but the arena's notes.
class Selection {
 public:
  void add_generation(int max_age) noexcept;
  void add_page(Page& page, int max_age) noexcept;  // one that `has_candidates`
  void add_object(Header* object) noexcept;         // a candidate, on such a page

  PageSet set() const { return {extents_, size_}; }

  // The oldest that was added whole, or -1.
  int generation() const { return generation_; }

 private:
  Extent* find(const Page& page) const;
  Extent& append(Page& page);

  Extent* extents_ = reinterpret_cast<Extent*>(arena().space().notes);
  size_t size_ = 0;
  int generation_ = -1;
  Marks marks_;
};

}  // namespace ftgc::detail
