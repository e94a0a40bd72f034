#pragma once

#include <stdexcept>

#include <ftgc/detail/context.h>
#include <ftgc/record.h>

namespace ftgc {

// An attached thread reached no safepoint within `Options::stall_timeout`. The message names it.
class Stalled : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Frees all cyclic garbage, on the calling thread, which need not be attached. If a collection is
// in progress, it waits for that one first; from the user code of that collection, it returns at
// once with `skipped` set. Throws Stalled rather than hang.
Collection collect();

// The same for the objects of this age or younger, under any policy. Throws std::invalid_argument
// unless it is from 0 to `oldest_age`.
Collection collect(int generation);

// Asks for an automatic collection at the next `make` or safepoint of any thread, and returns.
void request_collection() noexcept;

// Says that now is a good time, and does one collection, or one slice of one, if the triggers want
// that. Returns whether it did, so a loop can go on while the program stays idle.
bool notify_idle();

// Automatic collection, for the whole process. It starts enabled.
void enable() noexcept;
void disable() noexcept;
bool is_enabled() noexcept;

// A scope in which this thread starts no automatic collection and runs no queued death.
class [[nodiscard]] NoCollect {
 public:
  NoCollect() noexcept { ++detail::self.no_collect_scopes; }
  ~NoCollect() {
    --detail::self.no_collect_scopes;
    detail::self.recall_owed_poll();
  }
  NoCollect(const NoCollect&) = delete;
  NoCollect& operator=(const NoCollect&) = delete;
};

}  // namespace ftgc
