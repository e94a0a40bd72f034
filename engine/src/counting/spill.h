#pragma once

#include <cstdint>

#include <ftgc/detail/header.h>

// Counts that outgrow their field move to a table, a fixed amount at a time, and come back as the
// field runs low. While any of a count is there, the object is flagged `spilled` and cannot die.
namespace ftgc::detail {

inline constexpr uint32_t spill_amount = 0x1000;

// From the owner. The second is false if nothing had spilled.
void spill_local(Header* object) noexcept;
bool refill_local(Header* object) noexcept;

// From any holder of a reference. Each does nothing if another thread got there first.
void spill_shared(Header* object) noexcept;
void refill_shared(Header* object) noexcept;

int64_t spilled_count(Header* object) noexcept;

// For garbage, whose count never comes down.
void forget_spill(Header* object) noexcept;

}  // namespace ftgc::detail
