#pragma once

#include <chrono>

#include <ftgc/detail/tally.h>

namespace ftgc::detail::instrument {

void add_time(Histogram Counters::* histogram, std::chrono::nanoseconds time) noexcept;

// Whether the retain or release in progress is the engine's own.
bool operation_is_excused() noexcept;

}  // namespace ftgc::detail::instrument
