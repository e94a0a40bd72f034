#pragma once

#include "collector/marks.h"

namespace ftgc::detail {

// Blackens the set's grey objects, and every white one that they reach. It does not allocate.
void mark_reachable(PageSet set, unsigned workers) noexcept;

}  // namespace ftgc::detail
