#pragma once

#include <chrono>
#include <cstddef>

#include <ftgc/detail/relaxed.h>
#include <ftgc/record.h>

#include "base/settings.h"

// Stopping the world, with what to do when a thread does not come. The caller is attached, and is
// the only thread that is trying.
namespace ftgc::detail {

// One try, for work that can wait.
bool try_stop_world();

// Whether it is too soon after a failed try to make everyone wait again.
bool stop_world_backing_off();

// Tries until `stall_timeout` has passed, and then throws Stalled.
void stop_world();

// The pause in progress, so far.
PauseRecord& current_pause();

// Returns the whole record.
PauseRecord resume_world();

struct PauseTotals {
  Relaxed<size_t> completed;
  Relaxed<size_t> called_off;
  Relaxed<Clock::rep> total;
  Relaxed<Clock::rep> longest;
};
extern PauseTotals pause_totals;

}  // namespace ftgc::detail
