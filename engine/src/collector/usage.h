#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include <ftgc/policy/trigger.h>

#include "collector/marks.h"

// What triggers are told of the heap. The fast paths keep no totals, so a size takes a read of each
// page. It is renewed only after allocation in proportion, which keeps that cost linear.
namespace ftgc::detail {

// See Usage::allocated_bytes. Objects that die by count do not turn it back.
alignas(64) inline constinit std::atomic<uint64_t> allocated_bytes = 0;
inline uint64_t allocation_clock() { return allocated_bytes.load(std::memory_order_relaxed); }

// The rest is for the holder of the permit.

Usage sample_usage() noexcept;

// When `live_bytes` is next renewed, on that clock.
uint64_t next_census() noexcept;

size_t baseline_bytes() noexcept;

// In the pause of a collection, which examined everything or a part.
void rebase_usage(PageSet doomed, bool whole) noexcept;

}  // namespace ftgc::detail
