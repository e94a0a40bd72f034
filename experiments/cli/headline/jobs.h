// The measurements of one round, each a process of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "experiments/cli/headline/command.h"
#include "experiments/cli/headline/samples.h"

namespace cli {

struct Job {
  std::string runtime;
  std::string label;
  std::function<void(Samples&)> run;
};

// The same work on each runtime that can do it. They run back to back, to meet the same noise.
using Comparison = std::vector<Job>;

// Asks the benchmark executables what they offer, so that the list of workloads exists once.
std::vector<Comparison> suite_comparisons(const HeadlineOptions& options);

Comparison replay_comparison(const HeadlineOptions& options);

}  // namespace cli
