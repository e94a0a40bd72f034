#pragma once

#include <atomic>
#include <cstddef>

namespace ftgc::detail {

// Cells that their pages count as used and have not been sent back. The fast paths keep no totals,
// so this reads every page's descriptor. Exact in a pause, and otherwise a sample.
struct Census {
  size_t objects = 0;
  size_t bytes = 0;
  size_t external_bytes = 0;
};
Census take_census() noexcept;

// Declared by threads that were not attached.
inline constinit std::atomic<ptrdiff_t> unowned_external_bytes = 0;

}  // namespace ftgc::detail
