#include "collector/census.h"

#include <algorithm>

#include <ftgc/stats.h>

#include "collector/collection.h"
#include "lifetime/frozen.h"
#include "memory/arena.h"
#include "threads/mutator.h"
#include "threads/pause.h"
#include "threads/upcalls.h"

namespace ftgc {

detail::Census detail::take_census() noexcept {
  Census census;
  arena().for_each_page([&](const Page& page) {
    const Type* type = page.type;
    const int64_t cells = int64_t{page.used} - Heap::returned_count(page);
    if (type == nullptr || cells <= 0) return;  // caught in mid-change
    census.objects += static_cast<size_t>(cells);
    census.bytes += static_cast<size_t>(cells) * type->cell_size;
  });
  ptrdiff_t external = unowned_external_bytes.load(std::memory_order_relaxed);
  for (const Mutator& mutator : all_mutators()) external += mutator.external_bytes;
  census.external_bytes = static_cast<size_t>(std::max<ptrdiff_t>(external, 0));
  return census;
}

Stats stats() {
  using namespace detail;
  start_engine();

  Census live = take_census();
  const auto deduct = [](size_t& total, ptrdiff_t part) {
    total -= std::min(total, static_cast<size_t>(part));
  };
  size_t retired_bytes = 0;
  for (const Mutator& mutator : all_mutators()) {
    retired_bytes += mutator.limbo.retired_bytes;
    for (const InTransit* dead : {&mutator.in_transit, &mutator.limbo.in_transit}) {
      deduct(live.objects, dead->cells);
      deduct(live.bytes, dead->bytes);
    }
  }
  const auto generation = [](size_t age) {
    const CollectionTotals& totals = generation_totals[age];
    return GenerationStats{totals.collections, totals.collected, totals.examined};
  };
  return {
      .live_objects = live.objects,
      .live_bytes = live.bytes,
      .committed_bytes = arena().committed_bytes(),
      .external_bytes = live.external_bytes,
      .retired_bytes = retired_bytes,
      .frozen_objects = frozen_objects,
      .collections = collection_totals.collections,
      .collected = collection_totals.collected,
      .examined = collection_totals.examined,
      .generations = {generation(0), generation(1), generation(2)},
      .pauses = pause_totals.completed,
      .pauses_called_off = pause_totals.called_off,
      .total_pause = Clock::duration(pause_totals.total),
      .longest_pause = Clock::duration(pause_totals.longest),
  };
}

}  // namespace ftgc
