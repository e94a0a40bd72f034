#pragma once

#include <cstddef>
#include <cstdint>

#include <ftgc/detail/page.h>

#include "memory/arena.h"

// Where the young objects are, so that collecting them takes no look at the old ones. An object's
// age is in its header. A page joins the young generations when a thread begins to allocate in it,
// which costs the fast path nothing, and leaves them when it is examined. An empty page stays in
// them until a pause comes across it.
namespace ftgc::detail {

// From whoever tends the page's heap, before it allocates there.
void note_allocation_in(Page& page) noexcept;

// Brings a leaf's page into collections.
void make_collectable_if_leaf(Header* object) noexcept;

// Whether the page has objects that a collection could free. Outside a pause this is a sample.
bool has_candidates(const Page& page) noexcept;

// The first such page at or after this slice that may hold objects of `max_age` or younger, or
// null.
enum class During : bool { run, pause };
Page* next_page(size_t from, int max_age, During during) noexcept;

template <class Visit>
void for_each_page_up_to(int max_age, During during, Visit visit) {
  for (size_t from = 0; Page* page = next_page(from, max_age, during);) {
    from = arena().index_of(page) + 1;
    visit(*page);
  }
}

// About how much of the page is in generation 0.
size_t young_bytes(const Page& page) noexcept;

// In a pause: all but `doomed` of the page's objects are now older than `max_age`.
void note_examined(Page& page, int max_age, uint32_t doomed) noexcept;

}  // namespace ftgc::detail
