// The command line of a worker: the executable that runs the workloads on one runtime.
#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "bench/harness/workload.h"

namespace bench {

// Exit statuses.
inline constexpr int failed = 1;   // the workload's check, or the system
inline constexpr int misused = 2;  // the arguments or the environment are wrong

struct Worker {
  std::string runtime;
  std::string configuration;  // a sentence: its version and settings
  bool has_policies = false;
  Probes probes = {};
  Suite workloads = {};
};

// Does what `arguments`, the program's name first, ask. Gives the exit status. The calling
// thread is attached.
int drive(const Worker& worker, std::span<const char* const> arguments, std::ostream& out,
          std::ostream& errors);

// The same, on the standard streams.
int drive(const Worker& worker, std::span<const char* const> arguments);

}  // namespace bench
