#pragma once

#include <cstdint>

#include <ftgc/detail/header.h>

namespace ftgc::detail {

// Wherever its parts are kept. Exact in a pause, and includes the reference of a queue.
int64_t total_count(Header* object) noexcept;

}  // namespace ftgc::detail
