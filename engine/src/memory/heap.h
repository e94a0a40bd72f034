#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <ftgc/detail/context.h>
#include <ftgc/detail/page.h>
#include <ftgc/detail/relaxed.h>

#include "base/spin.h"
#include "memory/new_objects.h"

namespace ftgc::detail {

// The `refile_at` of a current page.
inline constexpr int32_t never_refile = -1;

// Dead cells of one page, linked through their headers.
struct CellChain {
  void push(Header* cell) {
    cell->link(head);
    head = cell;
    if (count++ == 0) tail = cell;
  }

  Header* head = nullptr;
  Header* tail = nullptr;
  uint32_t count = 0;
};

// Cells that are dead but that their page still counts as used, for the statistics.
struct InTransit {
  void add(ptrdiff_t count, const Type& type) {
    cells += count;
    bytes += count * static_cast<ptrdiff_t>(type.cell_size);
  }

  Relaxed<ptrdiff_t> cells;
  Relaxed<ptrdiff_t> bytes;
};

// The pages that one thread allocates from.
//
// A heap is tended by its thread while that is present, with no lock. Otherwise whoever holds
// `mutex` may tend it, so memory freed to a blocked or exited thread is not stranded.
//
// A page is current (one for each bin), listed (it has room), or full (on no list). Empty pages
// leave at once, except the current ones.
class Heap {
 public:
  // Guards `present`, and what the layers above keep for the thread.
  BriefMutex mutex;
  Context* present = nullptr;

  InTransit in_transit;
  NewObjects new_objects;

  // With `mutex` held: makes the thread poll at its next `make` or safepoint.
  void interrupt() const {
    if (present != nullptr) present->open_bins = 0;
  }

  // For whoever tends the heap: heap.cc

  uint32_t bins() const { return static_cast<uint32_t>(current_.size()); }
  void add_bin(uint32_t bin);
  size_t bytes_to_open(const Type& type, uint32_t bin) const;  // about, for the next allocation
  Header* allocate(Type& type) noexcept;                       // null if memory has run out
  void refile(Page& page) noexcept;

  // Gives back every empty page, current ones too.
  void shrink() noexcept;

  // A heap without a thread passes each page that has room to the orphanage.
  void retire() noexcept;
  void reopen() noexcept;

  // Frees across threads: returns.cc

  void free(Page& page, CellChain cells) noexcept;  // on any page, from this heap's thread
  void free(Header* cell) noexcept;                 // likewise, but may wait for company
  void flush_outboxes() noexcept;
  void take_returned() noexcept;
  bool has_backlog() const;

  static uint32_t returned_count(const Page& page);

 private:
  struct Outbox {
    Page* page = nullptr;
    CellChain cells;
  };

  Page* next_page(Type& type, uint32_t bin, bool filled_one) noexcept;
  Page* fresh_page(Type& type, bool dense) noexcept;
  Page* adopt_orphan(uint32_t bin) noexcept;
  void list(Page& page) noexcept;
  void unlist(Page& page) noexcept;
  void discard(Page& page) noexcept;
  void release_spares(size_t keep) noexcept;

  void post(Page& page, Header* cell) noexcept;
  void splice(Page& page, CellChain cells) noexcept;
  void flush(Outbox& outbox) noexcept;
  void push_returned(Page& page) noexcept;
  void notify(Page& page) noexcept;

  std::vector<Page*> current_;
  std::vector<Page*> listed_;
  bool retired_ = false;

  // Empty one-slice pages, still warm in this core's cache.
  std::array<Page*, 64> spares_{};
  size_t spare_count_ = 0;

  std::array<Outbox, 8> outboxes_;
  bool outboxes_used_ = false;

  alignas(64) std::atomic<Page*> returned_ = nullptr;
  std::atomic<size_t> backlog_ = 0;  // slices in that stack
};

// Keeps the pages with room that exited threads left, until a thread needs one. Never present.
Heap& orphanage();

}  // namespace ftgc::detail
