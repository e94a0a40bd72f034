#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/counters.h>

// The counting behind ftgc::counters(). An ordinary build compiles none of it.
namespace ftgc::detail {

using Tally = uint64_t Counters::*;

void add_to_tally(Tally tally) noexcept;

FTGC_INLINE void note(Tally tally) noexcept {
  if constexpr (instrumented) add_to_tally(tally);
}

// An atomic word that notes each read-modify-write.
class TalliedWord : public std::atomic_ref<uint32_t> {
 public:
  using atomic_ref::atomic_ref;

  uint32_t fetch_add(auto... args) const noexcept { return noted().fetch_add(args...); }
  uint32_t fetch_sub(auto... args) const noexcept { return noted().fetch_sub(args...); }
  uint32_t fetch_and(auto... args) const noexcept { return noted().fetch_and(args...); }
  uint32_t fetch_or(auto... args) const noexcept { return noted().fetch_or(args...); }
  bool compare_exchange_weak(uint32_t& expected, auto... args) const noexcept {
    return noted().compare_exchange_weak(expected, args...);
  }
  bool compare_exchange_strong(uint32_t& expected, auto... args) const noexcept {
    return noted().compare_exchange_strong(expected, args...);
  }

 private:
  const atomic_ref& noted() const noexcept {
    note(&Counters::shared_writes);
    return *this;
  }
};

}  // namespace ftgc::detail
