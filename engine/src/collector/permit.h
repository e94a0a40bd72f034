#pragma once

#include <cstdint>

// One collection at a time, from its first pause to its last destructor. Whoever holds the permit
// also has the marks, the trigger and the policy to itself.
namespace ftgc::detail {

bool try_take_permit() noexcept;

// Waits its turn, detached. Throws Stalled if the collection in progress is stuck in user code.
void take_permit();

// From whichever thread ends the collection.
void return_permit() noexcept;

// Advances while the collection in progress gets on, so that those who wait for it can tell.
void note_progress() noexcept;
uint64_t progress() noexcept;

}  // namespace ftgc::detail
