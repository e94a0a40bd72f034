#pragma once

#include <atomic>
#include <cstddef>

namespace ftgc::detail {

// Objects that have the `frozen` flag. Freezing adds to it, and death by count subtracts.
inline constinit std::atomic<size_t> frozen_objects = 0;

}  // namespace ftgc::detail
