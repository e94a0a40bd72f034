#pragma once

#include <cstddef>
#include <cstdint>

// Keeps the other threads from making garbage faster than the holder of the permit frees it.
namespace ftgc::detail {

// From the holder of the permit: when, on the clock of allocation, the others must help or wait.
void set_overdue_at(uint64_t clock) noexcept;

// From a thread that wanted the permit and did not get it.
void let_collection_catch_up() noexcept;

}  // namespace ftgc::detail
