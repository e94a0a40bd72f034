#include <ftgc/detail/tally.h>

#include <array>
#include <cstddef>

namespace ftgc {
namespace {

// Threads take shards in turn, so that counting adds little sharing of its own.
struct alignas(64) Shard : Counters {};
constinit std::array<Shard, instrumented ? 256 : 1> shards;
constinit std::atomic<size_t> shards_taken = 0;
constinit thread_local Shard* own_shard = nullptr;

uint64_t total(detail::Tally tally) {
  uint64_t sum = 0;
  for (Shard& shard : shards) sum += std::atomic_ref(shard.*tally).load(std::memory_order_relaxed);
  return sum;
}

}  // namespace

void detail::add_to_tally(Tally tally) noexcept {
  if (own_shard == nullptr) own_shard = &shards[shards_taken++ % shards.size()];
  std::atomic_ref(own_shard->*tally).fetch_add(1, std::memory_order_relaxed);
}

Counters counters() noexcept {
  return {total(&Counters::shared_writes), total(&Counters::lock_waits)};
}

}  // namespace ftgc
