// `ftgc bench`: an experiment that is written from flags.
#pragma once

#include "experiments/cli/protocol.h"

namespace cli {

struct BenchOptions {
  Names patterns;  // for the names of workloads, as a shell would match them
  Names runtimes = {"biased"};
  Names threads = {"1"};
  Names policies;
  Names triggers;
  Names assignments;  // NAME=VALUE, for parameters of the workloads
  std::filesystem::path input;
  Names measures = {"ns_per_op"};
  double scale = 1;
  int rounds = 3;
  std::int64_t seed = 1;
  double timeout = 300;
};

// With patterns, each workload's parameters are listed too.
std::string list_workloads(const Catalog& catalog, const Names& patterns);

// The TOML text.
std::string experiment_for(const BenchOptions& options, const Catalog& catalog);

}  // namespace cli
