// From an experiment to the points that it measures.
#pragma once

#include "experiments/cli/experiment/experiment.h"
#include "experiments/cli/protocol.h"

namespace cli {

inline constexpr std::size_t most_points = 10'000;

// Each of these throws a Mistake.

// A runtime that is not installed gets its points too, so that a report can show it as missing.
Points plan(const Experiment& experiment, const Catalog& catalog, bool quick);

// Asks the engine about each policy, trigger and option, and looks for each input file.
void check_settings(const Experiment& experiment, const Catalog& catalog, const LocalFiles& files);

// Whether each figure, table and answer has something to show. `figures` are the workloads' own.
void check_views(const Experiment& experiment, const Points& points, const Names& figures);

}  // namespace cli
