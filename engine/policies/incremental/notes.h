#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

#include <absl/container/btree_map.h>
#include <ftgc/policy.h>

namespace ftgc::incremental {

// Two flags and a number for each object, in a byte. The few large numbers go on in a tree, which
// unlike a hash table never stops to rebuild itself.
class Notes {
 public:
  enum Flag : uint8_t {
    suspect = 0x80,  // not known to be reachable, and not yet in a group
    open = 0x40,     // in the group that is being formed or weighed
  };

  explicit Notes(Scratch<uint8_t> bytes) : bytes_(std::move(bytes)) {}

  void clear(PageId begin, PageId end) const { bytes_.clear(begin, end); }

  void prefetch(ObjectIds objects) const {
    for (const ObjectId object : objects) __builtin_prefetch(&bytes_[object]);
  }

  bool has(ObjectId object, Flag flag) const { return (bytes_[object] & flag) != 0; }
  void raise(ObjectId object, Flag flag) const { bytes_[object] |= flag; }

  size_t number(ObjectId object) const {
    const size_t small = bytes_[object] & large;
    if (small != large) return small;
    const auto rest = beyond_.find(object);
    return large + (rest != beyond_.end() ? rest->second : 0);
  }

  void increment(ObjectId object) {
    if (uint8_t& byte = bytes_[object]; (byte & large) != large) [[likely]] {
      ++byte;
    } else {
      ++beyond_[object];
    }
  }

  // For an object that has been reset.
  void set_number(ObjectId object, size_t number) {
    bytes_[object] |= static_cast<uint8_t>(std::min(number, large));
    if (number > large) beyond_[object] = number - large;
  }

  void reset(ObjectId object) {
    if ((std::exchange(bytes_[object], 0) & large) == large) [[unlikely]] {
      beyond_.erase(object);
    }
  }

  // Appends the suspects of a page. Most pages have none, which shows without a look at the heap.
  template <class List>
  void add_suspects(HeapView& heap, const PageInfo& page, List& list) const {
    uint8_t any = 0;
    for (const uint8_t byte : bytes_.pages(page.id, page.end)) any |= byte;
    if ((any & suspect) == 0) return;
    std::ranges::copy_if(heap.objects(page.id), std::back_inserter(list),
                         [&](ObjectId object) { return has(object, suspect); });
  }

 private:
  static constexpr size_t large = 0x3f;

  Scratch<uint8_t> bytes_;
  absl::btree_map<ObjectId, size_t> beyond_;
};

// A place in a walk over the pages, which the program changes between slices.
class PageWalk {
 public:
  explicit PageWalk(PageId limit) : limit_(limit) {}

  std::optional<PageInfo> next(HeapView& heap) {
    std::optional<PageInfo> page = next_ < limit_ ? heap.next_page(next_) : std::nullopt;
    if (page && page->id >= limit_) page.reset();
    next_ = page ? page->end : limit_;
    return page;
  }

 private:
  PageId next_ = 0;
  PageId limit_;
};

}  // namespace ftgc::incremental
