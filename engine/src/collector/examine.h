#pragma once

#include <cstddef>

#include "collector/marks.h"
#include "collector/subtract.h"

namespace ftgc::detail {

// The numbers leave out leaves.
struct Verdict {
  size_t examined = 0;
  size_t unreachable = 0;
  PageSet doomed;  // the front of the set, which now holds the extents with unreachable objects
};

// The exact operation, inside a pause: leaves white just those members that no reference from
// outside the set reaches. It is safe on any set, because counts reveal every such reference.
Verdict examine(PageSet set, Members members) noexcept;

}  // namespace ftgc::detail
