// Lists policies and checks them, through the workers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace cli {

struct PolicyOptions {
  std::string policy;
  std::string trigger;
  std::string plugin;
  std::string variant = "biased";
  std::vector<std::string> checks;  // all, if it is empty
  uint64_t seed = 0;
  size_t patience_mib = 256;
  double timeout = 60;  // seconds, for each process
};

// The policies and triggers, with their parameters.
std::string list_policies(const PolicyOptions& options);

// Prints a line for each check as it ends, then the verdict. Returns whether all passed. Throws if
// the checks cannot start, as with an unknown policy.
bool check_policy(const PolicyOptions& options, std::ostream& out);

}  // namespace cli
