#pragma once

#include <chrono>

namespace ftgc::detail {

// Wants a look after this time, unless it is set for sooner; the longest time means never. The
// thread that waits for it starts at first need, and runs no code of the program's.
void set_alarm(std::chrono::nanoseconds wait) noexcept;

}  // namespace ftgc::detail
