#pragma once

#include "base/settings.h"
#include "threads/mutator.h"

// The one lock of the `gil` variant. In the other variants these do nothing.
namespace ftgc::detail {

// Waiters are served in order. The first in line asks the holder to yield once it has waited for
// the switch interval. Throws Stalled if one holder keeps it for `patience` after that.
void acquire_gil(Mutator& mutator, Clock::duration patience = Clock::duration::max());
void release_gil() noexcept;

// Whether the holder has been asked to yield.
bool gil_wanted() noexcept;

}  // namespace ftgc::detail
