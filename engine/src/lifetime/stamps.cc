// When each object was made and last dropped, for the histograms of an instrumented build.
#include <algorithm>
#include <utility>

#include <ftgc/detail/type_of.h>

#include "base/settings.h"
#include "base/tally.h"
#include "memory/arena.h"

namespace ftgc::detail::instrument {
namespace {

struct Stamps {
  Relaxed<Clock::duration> made;
  Relaxed<Clock::duration> dropped;
};
static_assert(!instrumented ||
              sizeof(Stamps) * (slice_size / min_cell_size) == stamp_bytes_per_slice);

// The object of the innermost drop that the program has in progress on this thread.
constinit thread_local const Header* dropping = nullptr;

Stamps& stamps_of(const Header* object) {
  const AddressSpace& space = arena().space();
  const auto offset = static_cast<size_t>(reinterpret_cast<const std::byte*>(object) - space.heap);
  return reinterpret_cast<Stamps*>(space.stamps)[offset / min_cell_size];
}

Clock::duration now() { return Clock::now().time_since_epoch(); }

}  // namespace

void birth(const Header* object) noexcept {
  Stamps& stamps = stamps_of(object);
  const Clock::duration time = now();
  stamps.made = time;
  stamps.dropped = time;
}

const Header* begin_drop(Header* object) noexcept {
  const bool immortal = object->local().load(std::memory_order_relaxed) == tag::uncounted;
  if (immortal || operation_is_excused()) return dropping;
  stamps_of(object).dropped = now();
  return std::exchange(dropping, object);
}

void end_drop(const Header* outer) noexcept { dropping = outer; }

void death(const Header* object) noexcept {
  const Stamps& stamps = stamps_of(object);
  const Clock::duration time = now();
  const auto since = [&](Clock::duration stamp) {
    return std::max(time - stamp, Clock::duration(1));  // even on a coarse clock
  };
  add_time(&Counters::lifetimes, since(stamps.made));
  add_time(&Counters::death_delays, object == dropping ? Clock::duration() : since(stamps.dropped));
}

}  // namespace ftgc::detail::instrument
