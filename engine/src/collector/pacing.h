#pragma once

#include <cstddef>

// When the triggers are asked whether a collection is due, and how allocation is kept from
// outrunning one. Asking them is a look.
namespace ftgc::detail {

// Whether this thread may start a collection, or run part of one, that it did not ask for.
bool may_collect_automatically() noexcept;

// Called before a thread takes `bytes` of pages. It may collect, help to, or wait.
void pace_allocation(size_t bytes) noexcept;

// From any thread: some thread looks at its next `make` or safepoint.
void want_look() noexcept;

// From the holder of the permit: how much the other threads may allocate before they must help or
// wait; and, as it gives the permit up, the end of that.
enum class Allowance { least, usual };
void hold_allocation_to(Allowance allowance) noexcept;
void look_again_after(size_t bytes) noexcept;

// Asks the triggers about the end of the program, when that comes.
void watch_for_exit() noexcept;

}  // namespace ftgc::detail
