// Variants cannot share a program, so each job has an executable for each, in ../libexec/ftgc.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "experiments/cli/process.h"

namespace cli {

// The engine's variants, `biased` first.
std::vector<std::string> variants();

// The other runtimes that a build may have a worker for.
std::vector<std::string> peers();

// Those with a benchmark worker, the variants first.
std::vector<std::string> installed_runtimes();

// Those that an experiment may name, installed or not.
std::vector<std::string> known_runtimes();

std::filesystem::path worker_path(const std::string& name);

// Its benchmark worker, and any module that holds the worker's code.
std::vector<std::filesystem::path> files_of_runtime(const std::string& name);

// A worker exited with a failure, whose cause it has already written to standard error.
struct WorkerFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Gives the worker's standard output, or throws.
std::string run_worker(const std::string& name, std::vector<std::string> arguments,
                       TimeLimit limit);

}  // namespace cli
