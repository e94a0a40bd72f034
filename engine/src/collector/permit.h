#pragma once

#include <cstdint>

// One collection at a time, from its first pause to its last destructor. Whoever holds the permit
// also has the marks and the figures of usage to itself.
namespace ftgc::detail {

bool try_take_permit() noexcept;
bool permit_is_taken() noexcept;

// Waits its turn, detached. Throws Stalled if the collection in progress is stuck in user code.
void take_permit();

// Waits likewise for the collection in progress to end.
void await_collection();

// From whichever thread ends the collection.
void return_permit() noexcept;

// Advances while the collection in progress gets on, so that those who wait for it can tell.
void note_progress() noexcept;
uint64_t progress() noexcept;

}  // namespace ftgc::detail
