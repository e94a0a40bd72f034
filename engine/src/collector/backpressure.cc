#include "collector/backpressure.h"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include <ftgc/attach.h>

#include "base/settings.h"
#include "collector/permit.h"
#include "collector/teardown.h"
#include "collector/usage.h"

namespace ftgc::detail {
namespace {

using namespace std::chrono_literals;

constinit Relaxed<uint64_t> overdue_at = UINT64_MAX;

// The progress at which the collection was last taken to be stuck, and how far that excuses them.
constinit Relaxed<uint64_t> stuck_at_progress = UINT64_MAX;
constinit Relaxed<uint64_t> excused_until = 0;

bool overdue() {
  const uint64_t now = allocation_clock();
  const bool excused = progress() == stuck_at_progress && now < excused_until;
  return now >= overdue_at && !excused && permit_is_taken();
}

// Its user code may be waiting for this very thread, or it may only have lost its core. So the
// others go on until they have overshot twice as far, and then wait again.
void excuse(uint64_t seen) {
  const uint64_t now = allocation_clock();
  excused_until = now + std::max<uint64_t>(now - std::min<uint64_t>(now, overdue_at), 1 << 20);
  stuck_at_progress = seen;
}

}  // namespace

void set_overdue_at(uint64_t clock) noexcept { overdue_at = clock; }

void let_collection_catch_up() noexcept {
  constexpr auto nap = 50us;
  constexpr auto patience = 20ms;

  uint64_t seen = progress();
  for (std::optional<Clock::time_point> moved_at; overdue();) {
    const uint64_t before = std::exchange(seen, progress());
    if (!moved_at || before != seen) moved_at = Clock::now();
    if (Clock::now() - *moved_at > patience) return excuse(seen);
    tear_down_any_pages();
    if (!overdue()) return;
    const Detached detached;
    std::this_thread::sleep_for(nap);
  }
}

}  // namespace ftgc::detail
