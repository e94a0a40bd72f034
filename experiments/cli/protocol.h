// What the command asks of a benchmark worker. docs/benchmarks.md gives the worker's side.
#pragma once

#include <filesystem>

#include "experiments/cli/experiment/point.h"

namespace cli {

struct Parameter {
  std::string name;
  std::string about;
  double usual = 0;
  double least = 0;
  double most = 0;
};

struct Workload {
  std::string name;
  std::string about;
  std::string unit;
  std::string threads;  // "one", "any" or "pairs"
  std::string input;    // what file it needs, if any
  std::vector<Parameter> parameters;
  Names figures;  // beyond the common ones
};

struct Runtime {
  std::string name;
  std::string configuration;
  bool has_policies = false;
  std::vector<Workload> workloads;

  const Workload* workload(const std::string& wanted) const;
};

// What the installed workers can do.
struct Catalog {
  std::vector<Runtime> runtimes;

  const Runtime* runtime(const std::string& name) const;
  const Workload* workload(const std::string& name) const;
  Names workload_names() const;
};

Catalog read_catalog();

// What a worker needs besides a point. These are paths, so no result holds them.
struct LocalFiles {
  std::filesystem::path inputs;
  std::filesystem::path plugin;
};

// The engine's complaint about the policy, trigger and options among `axes`; or else empty.
std::string complaint_about(const Axes& axes, const LocalFiles& files);

struct Conditions {
  LocalFiles files;
  double scale = 1;
  double timeout = 0;
};

// Fills in `measurement`, whose seed is set, from a fresh process. Gives the parameters as used.
Figures measure(const Axes& axes, const Conditions& conditions, Measurement& measurement);

}  // namespace cli
