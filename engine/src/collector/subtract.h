#pragma once

#include "collector/marks.h"

namespace ftgc::detail {

enum class Scope {
  whole,  // every object that a collection could free
  part,   // any other set
  again,  // what the last examination left white
};

// Sets each member's mark to its count, less the edges that reach it from members. What is left
// are references from outside, so afterwards the roots are grey and the rest white. Members that
// were chosen by their age get the next.
void subtract_internal_edges(PageSet set, Scope scope, unsigned workers) noexcept;

}  // namespace ftgc::detail
