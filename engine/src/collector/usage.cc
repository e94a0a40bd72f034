#include "collector/usage.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <ftgc/catalog.h>

#include "base/settings.h"
#include "collector/census.h"
#include "memory/generations.h"
#include "threads/mutator.h"

namespace ftgc {
namespace detail {
namespace {

constexpr size_t samples_per_size = 16;

constinit Usage usage;
constinit std::optional<uint64_t> census_taken_at;
constinit size_t census_size = 0;
constinit size_t freed_since_census = 0;
constinit uint64_t young_census_due = 0;
constinit bool census_is_fresh = false;  // so it counts the garbage that is about to be found

void count_live_bytes() {
  const Census census = take_census();
  usage.live_bytes = census.bytes + census.external_bytes;
  census_taken_at = allocation_clock();
  census_size = arena().used_bytes();
  freed_since_census = 0;
}

void count_young_bytes() {
  size_t pages = 0;
  usage.young_bytes = 0;
  for_each_page_up_to(0, During::run, [&](const Page& page) {
    ++pages;
    usage.young_bytes += young_bytes(page);
  });
  young_census_due = allocation_clock() + pages * slice_size / samples_per_size;
}

size_t bytes_of(PageSet doomed) {
  size_t bytes = 0;
  for (const Extent& extent : doomed) bytes += extent.members * extent.type->cell_size;
  const auto has_external = [](const Extent& extent) {
    return extent.type->external_bytes != nullptr;
  };
  for_each_white(doomed, has_external,
                 [&](Header* object) { bytes += type_at(object).external_bytes(object); });
  return bytes;
}

}  // namespace

Usage sample_usage() noexcept {
  usage.allocated_bytes = allocation_clock();
  census_is_fresh = usage.allocated_bytes >= next_census();
  if (census_is_fresh) count_live_bytes();
  if (usage.allocated_bytes >= young_census_due) count_young_bytes();
  usage.baseline_bytes = std::min(usage.baseline_bytes, usage.live_bytes);
  usage.whole_baseline_bytes = std::min(usage.whole_baseline_bytes, usage.live_bytes);
  usage.new_objects = static_cast<size_t>(self.heap->new_objects.total());
  usage.threads = static_cast<size_t>(std::ranges::count_if(
      all_mutators(), [](const Mutator& mutator) { return mutator.running.load(); }));
  usage.min_growth = settings.min_growth;
  usage.growth_percent = settings.growth_percent;
  return usage;
}

// Freeing dates a census as allocating does.
uint64_t next_census() noexcept {
  if (!census_taken_at) return 0;
  const size_t interval = std::max<size_t>(settings.min_growth, census_size) / samples_per_size;
  return *census_taken_at + interval - std::min(interval, freed_since_census);
}

size_t baseline_bytes() noexcept { return usage.baseline_bytes; }

void rebase_usage(PageSet doomed, bool whole) noexcept {
  const size_t garbage = bytes_of(doomed);
  if (whole) count_live_bytes();
  if (std::exchange(census_is_fresh, false) || whole) {
    usage.live_bytes -= std::min(usage.live_bytes, garbage);
  }
  usage.baseline_bytes = usage.live_bytes;
  if (whole) usage.whole_baseline_bytes = usage.live_bytes;

  freed_since_census += garbage;
  if (whole) census_taken_at.reset();  // the garbage takes leaves along uncounted
  young_census_due = 0;
}

}  // namespace detail

size_t new_objects() noexcept {
  int64_t total = detail::NewObjects::pooled();
  for (const detail::Mutator& mutator : detail::all_mutators()) {
    total += mutator.new_objects.unpooled();
  }
  return static_cast<size_t>(std::max<int64_t>(total, 0));
}

}  // namespace ftgc
