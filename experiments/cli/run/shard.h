// Splits a run so that no comparison is made across two machines.
#pragma once

#include "experiments/cli/experiment/experiment.h"
#include "experiments/cli/experiment/point.h"

namespace cli {

struct Shard {
  int index = 1;
  int count = 1;
};

// From "2/8".
std::optional<Shard> parse_shard(const std::string& text);

// Every machine comes to the same split. A shard may be empty.
Indices points_of(const Shard& shard, const Points& points, const Experiment& experiment);

// The chosen points, in groups that do the same work on different runtimes or settings.
std::vector<Indices> by_work(const Points& points, const Indices& chosen);

}  // namespace cli
