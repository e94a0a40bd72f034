#include "collector/selection.h"

#include <algorithm>
#include <new>

#include "memory/generations.h"

namespace ftgc::detail {

Extent* Selection::find(const Page& page) const {
  const size_t place = page.selected_at;
  return place < size_ && extents_[place].page == &page ? &extents_[place] : nullptr;
}

Extent& Selection::append(Page& page) {
  page.selected_at = static_cast<uint32_t>(size_);
  return *new (&extents_[size_++]) Extent(page);
}

void Selection::add_generation(int max_age) noexcept {
  generation_ = std::max(generation_, max_age);
  for_each_page_up_to(max_age, During::pause, [&](Page& page) { add_page(page, max_age); });
}

void Selection::add_page(Page& page, int max_age) noexcept {
  Extent* const found = find(page);
  Extent& extent = found != nullptr ? *found : append(page);
  extent.first = page.first;
  extent.cells = page.formatted;
  extent.max_age = std::max(extent.max_age, static_cast<int8_t>(max_age));
}

// The extent covers no more than its picks, so that a few of them cost little.
void Selection::add_object(Header* object) noexcept {
  Page& page = *slice_of(object)->lead;
  Extent* extent = find(page);
  if (extent == nullptr) {
    extent = &append(page);
    extent->first = object;
    extent->cells = 1;
  }
  const size_t stride = extent->type->cell_size;
  Header* const last = advance(extent->first, (extent->cells - 1) * stride);
  if (object < extent->first || last < object) {
    extent->first = std::min(extent->first, object);
    const auto bytes = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(std::max(last, object)) -
                                             reinterpret_cast<uintptr_t>(extent->first));
    extent->cells = bytes / static_cast<uint32_t>(stride) + 1;
  }
  extent->has_picks = true;
  marks_[object] = Mark::white;
}

}  // namespace ftgc::detail
