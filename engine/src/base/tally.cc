#include "base/tally.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace ftgc {
namespace {

// Threads take shards in turn, so that counting adds little sharing of its own.
struct alignas(64) Shard : Counters {};
constinit std::array<Shard, instrumented ? 256 : 1> shards;
constinit std::atomic<size_t> shards_taken = 0;
constinit thread_local Shard* taken_shard = nullptr;
constinit thread_local bool excused = false;

Shard& own_shard() {
  if (taken_shard == nullptr) taken_shard = &shards[shards_taken++ % shards.size()];
  return *taken_shard;
}

void increment(uint64_t& count) { std::atomic_ref(count).fetch_add(1, std::memory_order_relaxed); }

// Calls `combine` with each number of `into` and the same one of `from`.
void for_each_pair(Counters& into, auto& from, auto combine) {
  for (const detail::Tally tally :
       {&Counters::local, &Counters::shared, &Counters::immortal, &Counters::deferred,
        &Counters::queued, &Counters::handed_off, &Counters::merged, &Counters::shared_writes,
        &Counters::lock_waits}) {
    combine(into.*tally, from.*tally);
  }
  for (const auto histogram : {&Counters::death_delays, &Counters::lifetimes}) {
    for (size_t bucket = 0; bucket < (into.*histogram).buckets.size(); ++bucket) {
      combine((into.*histogram).buckets[bucket], (from.*histogram).buckets[bucket]);
    }
  }
}

}  // namespace

namespace detail::instrument {

void add(Tally tally) noexcept { increment(own_shard().*tally); }

void add_operation(Tally tally) noexcept {
  if (!std::exchange(excused, false)) add(tally);
}

void excuse_operation() noexcept { excused = true; }

bool operation_is_excused() noexcept { return excused; }

void add_time(Histogram Counters::* histogram, std::chrono::nanoseconds time) noexcept {
  const auto ticks = static_cast<uint64_t>(std::max<int64_t>(time.count(), 0));
  increment((own_shard().*histogram).buckets[static_cast<size_t>(std::bit_width(ticks))]);
}

}  // namespace detail::instrument

uint64_t Histogram::count() const noexcept {
  return std::accumulate(buckets.begin(), buckets.end(), uint64_t{0});
}

std::chrono::nanoseconds Histogram::quantile(double share) const noexcept {
  const double wanted = std::min(share, 1.0) * static_cast<double>(count());
  uint64_t covered = 0;
  for (size_t bucket = 0; bucket < buckets.size(); ++bucket) {
    covered += buckets[bucket];
    if (covered != 0 && static_cast<double>(covered) >= wanted) return limit(bucket);
  }
  return {};
}

Counters Counters::operator-(const Counters& earlier) const noexcept {
  Counters change = *this;
  for_each_pair(change, earlier, [](uint64_t& now, uint64_t then) { now -= then; });
  return change;
}

Counters counters() noexcept {
  Counters total;
  for (Shard& shard : shards) {
    for_each_pair(total, shard, [](uint64_t& sum, uint64_t& part) {
      sum += std::atomic_ref(part).load(std::memory_order_relaxed);
    });
  }
  return total;
}

}  // namespace ftgc
