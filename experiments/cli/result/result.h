// All that a run knows. Reports are made from this alone, on any machine.
#pragma once

#include <set>

#include "experiments/cli/experiment/experiment.h"
#include "experiments/cli/experiment/point.h"

namespace cli {

// One stretch of measuring. A run that was resumed or merged has several.
struct Session {
  std::string started;
  std::string processor;
  int cores = 0;
  double memory_gib = 0;
  std::string system;
  std::string compiler;
  std::string commit;
  std::string build;  // a fingerprint of the workers, the plugin and the inputs
  double load = 0;    // the load average at the start
};

struct Result {
  std::string name;
  std::string source;  // the TOML text
  bool quick = false;
  int cores = 0;  // what "cores" stood for
  std::int64_t seed = 0;
  double scale = 1;
  int shard_count = 1;
  std::set<int> shards = {1};  // those that are here
  bool finished = false;
  std::map<std::string, std::string> runtimes;   // the configuration of each that was installed
  std::map<std::string, std::string> workloads;  // what each does
  std::map<std::string, std::string> meanings;   // of the parameters that are set, as WORKLOAD.NAME
  std::vector<Session> sessions;
  Points points;  // of every shard

  Experiment experiment() const;
  bool is_installed(const Point& point) const;
  std::size_t measurements() const;
  std::size_t failures() const;
};

// How the two differ in what they set out to measure; or else empty.
std::string difference_in_plan(const Result& one, const Result& other);

// Joins the shards of one run. Each has the name under which an error speaks of it.
Result merge(const std::vector<std::pair<std::string, Result>>& shards);

}  // namespace cli
