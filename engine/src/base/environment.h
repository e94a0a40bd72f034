#pragma once

#include <ftgc/options.h>

namespace ftgc::detail {

// The options that FTGC_ variables set. An empty one counts as unset. Throws
// std::invalid_argument, naming the variable, if one cannot be read.
Options options_from_environment();

}  // namespace ftgc::detail
