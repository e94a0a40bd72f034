#include "counting/spill.h"

#include <mutex>

#include <absl/container/flat_hash_map.h>
#include <ftgc/detail/shared_count.h>

#include "base/forever.h"

namespace ftgc::detail {
namespace {

// The `spilled` flag changes only with `mutex` held.
struct SpillTable {
  std::mutex mutex;
  absl::flat_hash_map<Header*, int64_t> counts;

  // Returns the flag if this was the last of the object's spill, for the caller to clear.
  uint32_t withdraw(Header* object) {
    const auto entry = counts.find(object);
    entry->second -= spill_amount;
    if (entry->second != 0) return 0;
    counts.erase(entry);
    return flag::spilled;
  }
};

SpillTable& table() { return forever<SpillTable>(); }

void add_to_local(Header* object, uint32_t amount) {
  // Release: as for any decrement, so that a hand-off that sees the count sees the flag too.
  object->local().store(object->local().load(std::memory_order_relaxed) + amount,
                        std::memory_order_release);
}

}  // namespace

void spill_local(Header* object) noexcept {
  const std::lock_guard lock(table().mutex);
  table().counts[object] += spill_amount;
  object->shared().fetch_or(flag::spilled | flag::touched, std::memory_order_relaxed);
  add_to_local(object, -spill_amount);
}

bool refill_local(Header* object) noexcept {
  const std::lock_guard lock(table().mutex);
  if (!object->has(flag::spilled)) return false;
  add_to_local(object, spill_amount);
  object->shared().fetch_sub(table().withdraw(object), std::memory_order_relaxed);
  return true;
}

void spill_shared(Header* object) noexcept {
  const std::lock_guard lock(table().mutex);
  uint32_t shared = object->shared().load(std::memory_order_relaxed);
  do {
    if (shared_count(shared) < spill_above) return;
  } while (!object->shared().compare_exchange_weak(
      shared, (shared | flag::spilled) - spill_amount * shared_one, std::memory_order_relaxed));
  table().counts[object] += spill_amount;
}

void refill_shared(Header* object) noexcept {
  const std::lock_guard lock(table().mutex);
  const uint32_t shared = object->shared().load(std::memory_order_relaxed);
  if ((shared & flag::spilled) == 0 || shared_count(shared) > refill_below) return;
  object->shared().fetch_add(spill_amount * shared_one - table().withdraw(object),
                             std::memory_order_relaxed);
}

int64_t spilled_count(Header* object) noexcept {
  if (!object->has(flag::spilled)) return 0;
  const std::lock_guard lock(table().mutex);
  const auto entry = table().counts.find(object);
  return entry != table().counts.end() ? entry->second : 0;
}

void forget_spill(Header* object) noexcept {
  const std::lock_guard lock(table().mutex);
  table().counts.erase(object);
}

}  // namespace ftgc::detail
