// The command line of a benchmark executable, on Google Benchmark.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/harness/trial.h"

namespace bench {

// The thread counts at which a workload makes sense.
enum class Threads { one, any, pairs };

struct Workload {
  std::string name;
  void (*body)(Trial&);
  Threads threads;
  std::size_t size;          // operations or nodes at --scale 1, for all threads together
  std::size_t elements = 0;  // the size of its container, where the name gives one; never scaled
};

// A --scale below 1 leaves out the containers that are larger than that fraction of this.
constexpr std::size_t most_elements = 10'000'000;

// What one command of the ftgc program measures.
struct Suite {
  // Adds a workload for each number of elements, as NAME_10, NAME_1k and so on.
  void add_sizes(const Workload& workload, std::initializer_list<std::size_t> sizes);
  void add(Workload workload) { workloads.push_back(std::move(workload)); }

  std::string_view name;
  std::vector<Workload> workloads = {};
};

// Runs what `arguments`, the program's name first, select. Gives the exit status.
int drive(std::string_view runtime, Probes probes, const std::vector<Suite>& suites,
          std::vector<std::string> arguments);

// An adapter's executable calls this on an attached thread.
template <Runtime R>
int run_suites(const std::vector<Suite>& suites, std::vector<std::string> arguments) {
  Probes probes;
  if constexpr (Collecting<R>) probes.pauses = R::pauses;
  if constexpr (Enumerating<R>) probes.live_nodes = R::live_nodes;
  return drive(R::name, probes, suites, std::move(arguments));
}

}  // namespace bench
