#pragma once

#include <cstddef>

#include <absl/functional/function_ref.h>

#include "collector/marks.h"
#include "collector/subtract.h"

namespace ftgc::detail {

// The numbers leave out leaves.
struct Verdict {
  size_t examined = 0;
  size_t examined_bytes = 0;
  size_t unreachable = 0;
  size_t unreachable_bytes = 0;
  PageSet doomed;  // the front of the set, which now holds just the unreachable objects
};

// The exact operation, inside a pause: leaves white just those members that no reference from
// outside the set reaches. It is safe on any set, because counts reveal every such reference.
// `before_marking` runs while the roots are grey.
Verdict examine(PageSet set, Scope scope, absl::FunctionRef<void()> before_marking) noexcept;

}  // namespace ftgc::detail
