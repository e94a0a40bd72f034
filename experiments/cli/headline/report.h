// The tables that `ftgc headline` prints.
#pragma once

#include <string>
#include <vector>

#include "experiments/cli/headline/samples.h"

namespace cli {

// One table of medians for each figure, with each runtime's ratio to the first.
std::string report(const Samples& samples, const std::vector<std::string>& runtimes);

}  // namespace cli
