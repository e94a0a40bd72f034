#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <ftgc/record.h>

namespace ftgc {

// Where an object is. It keeps nothing alive, and may be kept for any time: the engine checks each
// id that it is given. A stale one names nothing, or the object that has taken its place.
enum class ObjectId : uint64_t {};
using ObjectIds = std::span<const ObjectId>;

// Where a page starts, in units of `page_unit` bytes. A page of large objects covers several.
using PageId = size_t;
inline constexpr size_t page_unit = size_t{16} << 10;

// A page of objects that a collection could free, all of one type.
struct PageInfo {
  PageId id = 0;
  PageId end = 0;  // the first id after the page
  std::string_view type_name;
  size_t object_size = 0;
  size_t objects = 0;
  size_t young_bytes = 0;  // about what was made in it lately; zero unless it has generation 0
};

enum class Edges {
  strong,  // the references that keep their targets alive
  all,     // also a WeakKeyMap's values, from the map and again from their keys
};

// The heap while the world is stopped. It shows the objects that a collection could free: those
// with a trace(), and the leaves that are deferred or are weak keys. None is immortal or frozen.
//
// A span that a function returns lasts until this thread calls that function again.
class HeapView {
 public:
  // The first page at or after `from` that may hold objects of `max_age` or younger.
  virtual std::optional<PageInfo> next_page(PageId from, int max_age = oldest_age) = 0;

  // Beyond every page. It never falls.
  virtual PageId page_limit() = 0;

  // In address order.
  virtual ObjectIds objects(PageId page, int min_age = 0) = 0;

  // From 0 to `oldest_age`, or -1 if the id names nothing.
  virtual int age(ObjectId object) = 0;

  // For each id, all references to its object, or zero if it names nothing.
  virtual std::span<const int64_t> counts(ObjectIds objects) = 0;

  // The target of each edge that leaves these objects. A target need not be one that the view
  // shows.
  virtual ObjectIds edges(ObjectIds objects, Edges kind = Edges::strong) = 0;

  template <class Visit>
  void for_each_page(Visit visit, int max_age = oldest_age) {
    for (auto page = next_page(0, max_age); page; page = next_page(page->end, max_age))
      visit(*page);
  }

 protected:
  ~HeapView() = default;
};

}  // namespace ftgc
