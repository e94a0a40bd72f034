// The command line of a benchmark executable, on Google Benchmark.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/harness/trial.h"

namespace bench {

// The thread counts at which a workload makes sense.
enum class Threads { one, any, pairs };

struct Workload {
  std::string_view name;
  void (*body)(Trial&);
  Threads threads;
  std::size_t size;  // operations or nodes at --scale 1, for all threads together
};

// Runs what `arguments`, the program's name first, select. Gives the exit status.
int drive(std::string_view runtime, Probes probes, std::span<const Workload> workloads,
          std::vector<std::string> arguments);

}  // namespace bench
