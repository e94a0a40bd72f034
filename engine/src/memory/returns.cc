// Freeing a cell of another thread's page. Cells gather in the freeing thread's outboxes, travel to
// their page as a chain with one compare-and-swap, and join its free list without being walked.
#include <mutex>
#include <utility>

#include <ftgc/detail/cells.h>

#include "memory/heap.h"
#include "memory/layout.h"

namespace ftgc::detail {
namespace {

// When this many slices have returned cells, the owner is not left to notice in its own time.
constexpr size_t backlog_limit = 64;

// A chain in one word: the offsets of head and tail from the page's first cell, and the count.
constexpr int offset_bits = 24;
constexpr uint64_t offset_mask = (uint64_t{1} << offset_bits) - 1;

uint64_t pack(const Page& page, CellChain cells) {
  const auto offset = [&](const Header* cell) {
    return reinterpret_cast<uintptr_t>(cell) - reinterpret_cast<uintptr_t>(page.first);
  };
  return offset(cells.head) | offset(cells.tail) << offset_bits |
         uint64_t{cells.count} << 2 * offset_bits;
}

uint32_t count_of(uint64_t packed) { return static_cast<uint32_t>(packed >> 2 * offset_bits); }

CellChain unpack(const Page& page, uint64_t packed) {
  if (packed == 0) return {};
  return {advance(page.first, packed & offset_mask),
          advance(page.first, packed >> offset_bits & offset_mask), count_of(packed)};
}

}  // namespace

void free_slow(Header* cell) noexcept {
  self.heap->new_objects.add(type_at(cell), -1);
  self.heap->free(cell);
}

void Heap::free(Header* cell) noexcept {
  Page& page = *slice_of(cell)->lead;
  if (page.owner.load(std::memory_order_relaxed) == this) return push_cell(&page, cell);
  post(page, cell);
}

uint32_t Heap::returned_count(const Page& page) {
  return count_of(page.returned.load(std::memory_order_relaxed));
}

bool Heap::has_backlog() const { return backlog_.load(std::memory_order_relaxed) >= backlog_limit; }

void Heap::post(Page& page, Header* cell) noexcept {
  if (page.type->slices_per_page > 1) return free(page, {cell, cell, 1});

  Outbox& outbox = outboxes_[reinterpret_cast<uintptr_t>(&page) / sizeof(Page) % outboxes_.size()];
  if (outbox.page != &page) [[unlikely]] {
    flush(outbox);
    outbox.page = &page;
    outboxes_used_ = true;
  }
  outbox.cells.push(cell);
  in_transit.add(1, *page.type);
}

void Heap::flush(Outbox& outbox) noexcept {
  const auto [page, cells] = std::exchange(outbox, {});
  if (page == nullptr) return;
  in_transit.add(-ptrdiff_t{cells.count}, *page->type);
  free(*page, cells);
}

void Heap::flush_outboxes() noexcept {
  if (!std::exchange(outboxes_used_, false)) return;
  for (Outbox& outbox : outboxes_) flush(outbox);
}

void Heap::free(Page& page, CellChain cells) noexcept {
  if (page.owner.load(std::memory_order_relaxed) == this) return splice(page, cells);

  // Release: the destructors come before the cells' reuse. Acquire: the owner has finished with
  // `next_returned`.
  uint64_t old = page.returned.load(std::memory_order_relaxed);
  CellChain joined;
  do {
    note(&Counters::shared_writes);
    const CellChain earlier = unpack(page, old);
    cells.tail->link(earlier.head);
    joined = {cells.head, old != 0 ? earlier.tail : cells.tail, earlier.count + cells.count};
  } while (!page.returned.compare_exchange_weak(old, pack(page, joined), std::memory_order_acq_rel,
                                                std::memory_order_relaxed));

  // Whoever starts a chain announces it. Until then the page cannot empty, so it is still there.
  if (old == 0) page.owner.load(std::memory_order_acquire)->notify(page);
}

void Heap::push_returned(Page& page) noexcept {
  note(&Counters::shared_writes);
  backlog_.fetch_add(page.type->slices_per_page, std::memory_order_relaxed);
  page.next_returned = returned_.load(std::memory_order_relaxed);
  while (!returned_.compare_exchange_weak(page.next_returned, &page, std::memory_order_release,
                                          std::memory_order_relaxed)) {
  }
}

void Heap::notify(Page& page) noexcept {
  push_returned(page);
  if (!has_backlog()) return;
  const std::lock_guard lock(mutex);
  if (present != nullptr) {
    interrupt();
  } else {
    take_returned();
  }
}

void Heap::take_returned() noexcept {
  if (returned_.load(std::memory_order_relaxed) == nullptr) return;
  for (Page* next = returned_.exchange(nullptr, std::memory_order_acquire); next != nullptr;) {
    Page& page = *next;
    next = page.next_returned;
    backlog_.fetch_sub(page.type->slices_per_page, std::memory_order_relaxed);
    if (Heap* owner = page.owner.load(std::memory_order_acquire); owner != this) {
      owner->push_returned(page);  // it changed hands while the announcement was on its way
    } else {
      splice(page, unpack(page, page.returned.exchange(0, std::memory_order_acq_rel)));
    }
  }
}

void Heap::splice(Page& page, CellChain cells) noexcept {
  cells.tail->link(page.free);
  page.free = cells.head;
  page.used -= static_cast<int32_t>(cells.count);
  if (page.used <= page.refile_at) refile(page);
}

}  // namespace ftgc::detail
