#pragma once

#include <cstddef>
#include <span>

#include <ftgc/detail/page.h>
#include <ftgc/detail/relaxed.h>
#include <ftgc/record.h>

#include "base/forever.h"
#include "base/spin.h"
#include "memory/address_space.h"
#include "memory/bitmap.h"

namespace ftgc::detail {

// Hands out runs of slices, lowest address first, and returns idle ones to the system.
class Arena {
 public:
  // Whether the page will probably be filled. A rare type touches only the start of its page, so
  // growth on its behalf does not ask for huge pages.
  enum class Use { sparse, dense };

  Arena();

  // Null at the heap limit, or if the system refuses.
  Page* acquire(size_t slices, Use use) noexcept;
  void release(std::span<Page* const> pages, size_t slices_each) noexcept;

  const AddressSpace& space() const { return space_; }
  size_t index_of(const Page* page) const { return static_cast<size_t>(page - space_.pages); }
  std::byte* start_of(const Page* page) const { return space_.heap + index_of(page) * slice_size; }

  size_t usable_slices() const { return usable_slices_; }
  size_t used_bytes() const { return used_slices_ * slice_size; }
  size_t committed_bytes() const { return (used_slices_ + idle_slices_) * slice_size; }

  // The first slices of the pages that may hold objects of this age or younger. See generations.h.
  Bitmap pages_up_to(int age) const {
    return age < oldest_age ? Bitmap(space_.bitmaps[3 + age]) : leading_;
  }

  // Visits the pages that hold objects, in address order. Outside a pause this is a sample, and
  // the visitor may read only what is atomic.
  template <class Visit>
  void for_each_page(Visit visit) const {
    const size_t end = usable_slices_;
    for (size_t slice = 0; (slice = leading_.find(slice, end, true)) < end; ++slice) {
      if (Page& page = space_.pages[slice]; page.used > 0) visit(page);
    }
  }

 private:
  size_t find_run(size_t slices);
  bool grow_to(size_t slices, Use use);
  size_t idle_allowance() const;
  void trim();
  void purge(size_t keep, size_t unit);

  AddressSpace space_;
  BriefMutex mutex_;
  Bitmap used_;
  Bitmap leading_;  // the first slice of each page
  Bitmap idle_;     // not used, but resident
  size_t lowest_free_ = 0;
  Relaxed<size_t> usable_slices_;
  Relaxed<size_t> used_slices_;
  Relaxed<size_t> idle_slices_;
};

inline Arena& arena() { return forever<Arena>(); }

}  // namespace ftgc::detail
