#include "threads/gil.h"

#include <mutex>
#include <optional>

#include <ftgc/collect.h>
#include <ftgc/detail/scheme.h>

#include "base/fair_lock.h"
#include "base/forever.h"
#include "base/report.h"

namespace ftgc::detail {
namespace {

struct Gil : FairLock<Mutator> {};

// Both change only inside the lock's own critical section, and end with the holder's turn.
constinit Relaxed<bool> wanted;
constinit bool holder_named = false;

// What the first in line does. Returns when to look again.
Clock::time_point press(const Gil::Wait& wait, Clock::time_point now) {
  const Clock::time_point ask_at = wait.since + switch_interval();
  if (now < ask_at) return ask_at;
  if (!wanted) {
    wanted = true;
    const std::lock_guard lock(wait.holder->mutex);
    wait.holder->interrupt();
  }
  if (now < ask_at + complain_after()) return ask_at + complain_after();
  if (!std::exchange(holder_named, true)) warn("%s", describe_straggler(*wait.holder));
  return now + stall_timeout();
}

}  // namespace

void acquire_gil(Mutator& mutator, Clock::duration patience) {
  if constexpr (!Scheme::one_thread_at_a_time) return;

  const Mutator* sitter = nullptr;
  const auto watch = [&](const Gil::Wait& wait) -> std::optional<Clock::time_point> {
    const Clock::time_point now = Clock::now();
    const Clock::time_point wake_at = wait.first_in_line ? press(wait, now) : now + stall_timeout();
    const Clock::duration overdue = now - wait.since - switch_interval();
    if (overdue >= patience) {
      sitter = wait.holder;
      return std::nullopt;
    }
    return overdue + (wake_at - now) > patience ? now + (patience - overdue) : wake_at;
  };
  if (!forever<Gil>().lock(mutator, watch)) throw Stalled("ftgc: " + describe_straggler(*sitter));
}

void release_gil() noexcept {
  if constexpr (!Scheme::one_thread_at_a_time) return;
  forever<Gil>().unlock([] {
    wanted = false;
    holder_named = false;
  });
}

bool gil_wanted() noexcept { return Scheme::one_thread_at_a_time && wanted; }

}  // namespace ftgc::detail
