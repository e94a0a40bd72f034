#include "memory/generations.h"

#include <algorithm>

#include "memory/heap.h"
#include "memory/layout.h"

namespace ftgc::detail {
namespace {

void make_young(const Page& page) {
  const Arena& all = arena();
  for (int age = 0; age < oldest_age; ++age) all.pages_up_to(age).set(all.index_of(&page), true);
}

bool is_young(const Page& page) { return arena().pages_up_to(0).test(arena().index_of(&page)); }

// Such a page gains objects unnoticed, so it never leaves generation 0.
bool is_current(const Page& page) {
  return page.refile_at == never_refile && page.owner.load(std::memory_order_relaxed) != nullptr &&
         is_collectable(page);
}

}  // namespace

void note_allocation_in(Page& page) noexcept {
  page.frozen = false;
  if (!is_collectable(page)) return;
  page.settled = is_young(page) ? std::min<int32_t>(page.settled, page.used) : int32_t{page.used};
  make_young(page);
}

void make_collectable_if_leaf(Header* object) noexcept {
  Page& page = *slice_of(object)->lead;
  if (is_collectable(page)) return;
  page.has_collectable_leaves = true;
  make_young(page);
}

bool has_candidates(const Page& page) noexcept {
  return page.used > 0 && page.type != nullptr && !page.frozen && is_collectable(page);
}

Page* next_page(size_t from, int max_age, During during) noexcept {
  const Arena& all = arena();
  Bitmap pages = all.pages_up_to(max_age);
  const size_t end = all.usable_slices();
  for (size_t slice = pages.find(from, end, true); slice < end;
       slice = pages.find(slice + 1, end, true)) {
    Page& page = all.space().pages[slice];
    if (has_candidates(page)) return &page;
    if (during == During::pause && max_age < oldest_age && !is_current(page))
      pages.set(slice, false);
  }
  return nullptr;
}

// Deaths of old objects hide as many births, so each young page counts for something.
size_t young_bytes(const Page& page) noexcept {
  if (!is_young(page)) return 0;
  const int64_t cells = int64_t{page.used} - Heap::returned_count(page) - page.settled;
  return std::max(static_cast<size_t>(std::max<int64_t>(cells, 0)) * page.type->cell_size,
                  slice_size / 16);
}

void note_examined(Page& page, int max_age, uint32_t doomed) noexcept {
  page.settled = page.used - static_cast<int32_t>(doomed);
  if (is_current(page)) return;
  for (int age = 0; age <= std::min(max_age, oldest_age - 1); ++age) {
    arena().pages_up_to(age).set(arena().index_of(&page), false);
  }
}

}  // namespace ftgc::detail
