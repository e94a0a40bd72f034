// The command line of a worker: the executable that runs the workloads on one runtime.
#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "bench/harness/workload.h"

namespace bench {

struct Worker {
  std::string_view runtime;
  std::string configuration;  // a sentence: its version and settings
  bool has_policies = false;
  Probes probes = {};
  Suite workloads = {};
};

// Does what `arguments`, the program's name first, ask. Gives the exit status: 1 if the workload
// failed, and 2 if the arguments are wrong. The calling thread is attached.
int drive(const Worker& worker, std::span<const char* const> arguments, std::ostream& out,
          std::ostream& errors);

// The same, on the standard streams.
int drive(const Worker& worker, std::span<const char* const> arguments);

}  // namespace bench
