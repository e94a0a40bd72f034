// `ftgc headline`: every workload on every runtime at hand, side by side.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cli {

// 1, 2, 4, ... and last the number of cores that this process may use.
std::vector<std::size_t> default_thread_counts();

struct HeadlineOptions {
  std::string snapshot;
  std::vector<std::size_t> threads = default_thread_counts();
  std::size_t rounds = 7;
  double seconds = 110;
  double scale = 1;
};

// Shows progress on standard error and prints the report. Gives whether every measurement passed.
bool headline(const HeadlineOptions& options);

}  // namespace cli
