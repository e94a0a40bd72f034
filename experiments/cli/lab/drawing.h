#pragma once

#include "experiments/cli/lab/layout.h"

namespace cli::lab {

// An SVG element, which takes its colours and arrowheads from the page.
std::string draw(const Picture& picture, const Layout& layout);

}  // namespace cli::lab
