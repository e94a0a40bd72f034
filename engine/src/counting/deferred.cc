#include "counting/deferred.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <new>
#include <stdexcept>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <ftgc/attach.h>
#include <ftgc/counts.h>
#include <ftgc/detail/scheme.h>

#include "base/forever.h"
#include "memory/generations.h"
#include "threads/mutator.h"

namespace ftgc::detail {
namespace {

constexpr uint32_t max_deferred = tag::postponed - tag::first_deferred;
constexpr uint32_t no_index = UINT32_MAX;

// Its mutex comes after a mutator's.
struct Registry {
  struct Entry {
    Header* object = nullptr;
    int64_t count = 0;  // of threads that had no memory for their own; if vacant, the next vacancy
  };

  // The registry's own reference does not count, and an index is not a local count.
  static int64_t correction(const Entry& entry) {
    const uint32_t local = entry.object->local().load(std::memory_order_relaxed);
    return entry.count - 1 - (is_thread_tag(local) ? 0 : local_count(local));
  }

  std::mutex mutex;
  std::vector<Entry> entries;
  absl::flat_hash_map<Header*, uint32_t> indices;
  uint32_t first_vacant = no_index;
};

Registry& registry() { return forever<Registry>(); }

void add_entry(Header* object) {
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  if (all.first_vacant == no_index) {
    if (all.entries.size() == max_deferred)
      throw std::length_error("ftgc: the limit is a billion deferred objects");
    all.entries.push_back({nullptr, no_index});
    all.first_vacant = static_cast<uint32_t>(all.entries.size() - 1);
  }
  const uint32_t index = all.first_vacant;
  all.indices.emplace(object, index);
  all.first_vacant = static_cast<uint32_t>(std::exchange(all.entries[index], {object, 0}).count);
}

}  // namespace

void defer_counts(Header* object) {
  const Attached attached;
  const uint32_t old =
      object->shared().fetch_or(flag::deferred | flag::touched, std::memory_order_acq_rel);
  if ((old & (flag::deferred | flag::immortal | flag::live)) == flag::live)
    register_deferred(object);
}

void register_deferred(Header* object) {
  retain_for_engine(object);
  try {
    add_entry(object);
  } catch (...) {
    object->shared().fetch_and(~flag::deferred, std::memory_order_relaxed);
    release_for_engine(object);
    throw;
  }
  make_collectable_if_leaf(object);
  Scheme::disown(object);
}

void install_deferred(Header* object) noexcept {
  const std::lock_guard lock(registry().mutex);
  const auto found = registry().indices.find(object);
  if (found == registry().indices.end()) return;
  // Acquire: the merge's store to the local word comes first.
  if ((object->shared().load(std::memory_order_acquire) & flag::merged) == 0) return;
  uint32_t expected = tag::ownerless;  // unless it has become immortal since
  object->local().compare_exchange_strong(expected, tag::first_deferred + found->second,
                                          std::memory_order_relaxed);
}

void count_deferred(uint32_t local, int change) noexcept {
  const uint32_t index = local - tag::first_deferred;
  Mutator& mutator = this_mutator();
  if (try_count_privately(local, change)) return;
  note_operation(&Counters::deferred);
  try {
    std::vector<Relaxed<int64_t>> grown(std::min(std::bit_ceil(index + 64), max_deferred));
    for (size_t at = 0; at < mutator.deferred_counts.size(); ++at)
      grown[at] += mutator.deferred_counts[at];
    grown[index] += change;
    const std::lock_guard lock(mutator.mutex);
    mutator.deferred_counts.swap(grown);
    mutator.open_deferred_counts();
  } catch (const std::bad_alloc&) {
    const std::lock_guard lock(registry().mutex);
    registry().entries[index].count += change;
  }
}

int64_t deferred_correction(Header* object) noexcept {
  std::unique_lock registry_lock(registry().mutex);
  const auto found = registry().indices.find(object);
  if (found == registry().indices.end()) return 0;
  const uint32_t index = found->second;
  int64_t sum = Registry::correction(registry().entries[index]);
  registry_lock.unlock();

  for (Mutator& mutator : all_mutators()) {
    const std::lock_guard lock(mutator.mutex);
    if (index < mutator.deferred_counts.size()) sum += mutator.deferred_counts[index];
  }
  return sum;
}

// Only attached threads change the registry and the counts, so a pause reads them with no lock.
void for_each_deferred_correction(absl::FunctionRef<void(Header*, int64_t)> visit) noexcept {
  const std::vector<Registry::Entry>& entries = registry().entries;
  for (const Registry::Entry& entry : entries) {
    if (entry.object != nullptr) visit(entry.object, Registry::correction(entry));
  }
  for (const Mutator& mutator : all_mutators()) {
    for (size_t index = 0; index < mutator.deferred_counts.size(); ++index) {
      if (const int64_t count = mutator.deferred_counts[index]) visit(entries[index].object, count);
    }
  }
}

void forget_deferred(Header* object) noexcept {
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  const auto found = all.indices.find(object);
  const uint32_t index = found->second;
  all.indices.erase(found);
  all.entries[index] = {nullptr, std::exchange(all.first_vacant, index)};
  for (Mutator& mutator : all_mutators()) {
    if (index < mutator.deferred_counts.size()) mutator.deferred_counts[index] = 0;
  }
}

}  // namespace ftgc::detail
