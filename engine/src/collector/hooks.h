#pragma once

#include <ftgc/control.h>

namespace ftgc::detail {

// From the holder of the permit, outside a pause.
void run_hooks(Moment moment, const Collection& collection) noexcept;

}  // namespace ftgc::detail
