#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/counters.h>

// The counting behind ftgc::counters(). An ordinary build compiles none of it.
namespace ftgc::detail {

struct Header;

using Tally = uint64_t Counters::*;

namespace instrument {
void add(Tally tally) noexcept;
void add_operation(Tally tally) noexcept;
void excuse_operation() noexcept;
void birth(const Header* object) noexcept;
void death(const Header* object) noexcept;
const Header* begin_drop(Header* object) noexcept;  // returns the drop that this one is inside
void end_drop(const Header* outer) noexcept;
}  // namespace instrument

FTGC_INLINE void note(Tally tally) noexcept {
  if constexpr (instrumented) instrument::add(tally);
}

// Every path of a retain or a release calls this once, before any death that it causes.
FTGC_INLINE void note_operation(Tally tally) noexcept {
  if constexpr (instrumented) instrument::add_operation(tally);
}

// The thread's next retain or release is the engine's bookkeeping, not the program's operation.
FTGC_INLINE void excuse_next_operation() noexcept {
  if constexpr (instrumented) instrument::excuse_operation();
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
