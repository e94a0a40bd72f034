// `ftgc headline` and `ftgc containers`: a suite on every runtime at hand, side by side.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

namespace cli {

// 1, 2, 4, ... and last the number of cores that this process may use.
std::vector<std::size_t> default_thread_counts();

struct HeadlineOptions {
  std::string suite = "headline";
  std::string snapshot = {};
  std::vector<std::size_t> threads = default_thread_counts();
  std::size_t rounds = 7;
  double seconds = 110;
  double scale = 1;
  bool every_variant = false;  // on the largest containers too, where otherwise only `biased` runs
  double timeout = 120;        // seconds for one process
  double once_over =
      std::numeric_limits<double>::infinity();  // seconds for one case on all runtimes
};

// Shows progress on standard error and prints the report. Gives whether every measurement passed.
bool headline(const HeadlineOptions& options);

}  // namespace cli
