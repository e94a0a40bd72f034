#include "memory/heap.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <mutex>
#include <utility>

#include <ftgc/detail/cells.h>

#include "base/forever.h"
#include "memory/arena.h"
#include "memory/generations.h"
#include "memory/layout.h"

namespace ftgc::detail {
namespace {

// A type's first page is formatted in steps, so that a rare type touches little of it.
constexpr size_t sparse_step = 4096;

// Current in every bin that has no page. It has no free cell, so `make` needs no test for it.
constinit Page no_page;

constinit Relaxed<size_t> orphan_count;

struct Orphanage : Heap {};

uint32_t bin_of(const Page& page) { return page.type->bin().load(std::memory_order_relaxed); }

}  // namespace

Heap& orphanage() { return forever<Orphanage>(); }

void refile(Page* page) noexcept { self.heap->refile(*page); }

void Heap::add_bin(uint32_t bin) {
  const size_t size = std::bit_ceil(bin + 16);
  if (Heap& orphans = orphanage(); this != &orphans) {
    // Now, so that passing it a page later cannot fail.
    const std::lock_guard lock(orphans.mutex);
    if (size > orphans.bins()) orphans.add_bin(bin);
  }
  listed_.resize(size, nullptr);
  current_.resize(size, &no_page);
  if (this == self.heap) self.bins = current_.data();
}

size_t Heap::bytes_to_open(const Type& type, uint32_t bin) const {
  if (current_[bin]->free != nullptr) return 0;
  const Page* const reused = listed_[bin];
  if (reused == nullptr) return type.slices_per_page * slice_size;
  return (type.cells_per_page - static_cast<uint32_t>(reused->used)) * type.cell_size;
}

Header* Heap::allocate(Type& type) noexcept {
  take_returned();
  if (type.cells_per_page == 1) {
    Page* page = fresh_page(type, true);
    if (page == nullptr) return nullptr;
    note_allocation_in(*page);
    return pop_cell(page);
  }
  const uint32_t bin = type.bin().load(std::memory_order_relaxed);
  Page*& page = current_[bin];
  while (page->free == nullptr) {
    const bool has_page = page != &no_page;
    if (has_page && page->formatted < type.cells_per_page) {
      format_cells(*page, sparse_step);
      break;
    }
    // A full page comes back when an eighth of it is free: sooner would not be worth the trip.
    if (has_page) page->refile_at = page->used - std::max(1, page->used / 8);
    page = next_page(type, bin, has_page);
    if (page == nullptr) {
      page = &no_page;
      return nullptr;
    }
    page->refile_at = never_refile;
    note_allocation_in(*page);
  }
  return pop_cell(page);
}

Page* Heap::next_page(Type& type, uint32_t bin, bool filled_one) noexcept {
  if (Page* page = listed_[bin]) {
    unlist(*page);
    return page;
  }
  if (Page* page = adopt_orphan(bin)) return page;
  return fresh_page(type, filled_one);
}

Page* Heap::adopt_orphan(uint32_t bin) noexcept {
  Heap& orphans = orphanage();
  if (orphan_count == 0) return nullptr;
  const std::lock_guard lock(orphans.mutex);
  Page* page = orphans.listed_[bin];
  if (page != nullptr) {
    orphans.unlist(*page);
    page->owner.store(this, std::memory_order_release);
  }
  return page;
}

Page* Heap::fresh_page(Type& type, bool dense) noexcept {
  Page* page = nullptr;
  if (type.slices_per_page == 1 && spare_count_ > 0) {
    page = spares_[--spare_count_];
  } else {
    page = arena().acquire(type.slices_per_page, dense ? Arena::Use::dense : Arena::Use::sparse);
    if (page == nullptr) return nullptr;
  }
  lay_out(*page, type);
  format_cells(*page, dense ? SIZE_MAX : sparse_step);
  page->refile_at = 0;
  page->owner.store(this, std::memory_order_release);
  return page;
}

void Heap::refile(Page& page) noexcept {
  if (page.listed) unlist(page);
  if (page.used == 0) {
    discard(page);
  } else if (retired_) {
    Heap& orphans = orphanage();
    const std::lock_guard lock(orphans.mutex);
    page.owner.store(&orphans, std::memory_order_release);
    orphans.list(page);
  } else {
    list(page);
  }
}

void Heap::list(Page& page) noexcept {
  Page*& first = listed_[bin_of(page)];
  page.refile_at = 0;
  page.listed = true;
  page.previous = nullptr;
  page.next = first;
  if (first != nullptr) first->previous = &page;
  first = &page;
  if (this == &orphanage()) orphan_count += 1;
}

void Heap::unlist(Page& page) noexcept {
  page.listed = false;
  (page.previous != nullptr ? page.previous->next : listed_[bin_of(page)]) = page.next;
  if (page.next != nullptr) page.next->previous = page.previous;
  if (this == &orphanage()) orphan_count -= 1;
}

void Heap::discard(Page& page) noexcept {
  page.owner.store(nullptr, std::memory_order_relaxed);
  if (void* table = page.annexes.load(std::memory_order_relaxed)) {
    page.annexes.store(nullptr, std::memory_order_relaxed);
    std::free(table);
  }
  const size_t slices = page.type->slices_per_page;
  if (slices > 1 || this != self.heap || retired_) {
    Page* const pages[] = {&page};
    return arena().release(pages, slices);
  }
  if (spare_count_ == spares_.size()) release_spares(spares_.size() / 2);
  spares_[spare_count_++] = &page;
}

// The oldest go first.
void Heap::release_spares(size_t keep) noexcept {
  const size_t surplus = spare_count_ - keep;
  if (surplus == 0) return;
  arena().release({spares_.data(), surplus}, 1);
  std::shift_left(spares_.begin(), spares_.end(), static_cast<ptrdiff_t>(surplus));
  spare_count_ = keep;
}

void Heap::shrink() noexcept {
  take_returned();
  for (Page*& page : current_) {
    if (page != &no_page && page->used == 0) discard(*std::exchange(page, &no_page));
  }
  release_spares(0);
}

void Heap::retire() noexcept {
  shrink();
  retired_ = true;
  for (uint32_t bin = 0; bin < bins(); ++bin) {
    if (current_[bin] != &no_page) refile(*std::exchange(current_[bin], &no_page));
    while (listed_[bin] != nullptr) refile(*listed_[bin]);
  }
}

void Heap::reopen() noexcept {
  retired_ = false;
  self.heap = this;
  self.bins = current_.data();
}

}  // namespace ftgc::detail
