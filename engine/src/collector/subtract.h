#pragma once

#include "collector/marks.h"

namespace ftgc::detail {

enum class Members {
  all,    // every object on the set's pages that a collection could free
  white,  // those that the last examination left white
};

// Sets each member's mark to its count, less the edges that reach it from members. What is left
// are references from outside, so afterwards the roots are grey and the rest white.
void subtract_internal_edges(PageSet set, Members members, unsigned workers) noexcept;

}  // namespace ftgc::detail
