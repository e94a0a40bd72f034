// Variants cannot share a program, so each job has an executable for each, in ../libexec/ftgc.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "experiments/cli/process.h"

namespace cli {

// The engine's variants, `biased` first.
std::vector<std::string> variants();

// The variants, then each peer whose benchmark executable was built.
std::vector<std::string> runtimes();

// A worker exited with a failure, whose cause it has already written to standard error.
struct WorkerFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Gives the worker's standard output, or throws.
std::string run_worker(const std::string& name, std::vector<std::string> arguments,
                       TimeLimit limit);

}  // namespace cli
