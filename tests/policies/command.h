#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "experiments/cli/process.h"

namespace cli::test {

using Words = std::vector<std::string>;

inline constexpr int found_a_fault = 3;

inline Outcome ftgc(Words arguments) {
  arguments.insert(arguments.begin(), FTGC_COMMAND);
  return run_process(std::move(arguments), {}, {.capture_errors = true});
}

// The time-out is for a slow build on a busy machine, and the seed keeps the tests repeatable.
inline Outcome check(const std::string& policy, Words flags = {}) {
  flags.insert(flags.begin(), {"check-policy", policy, "--seed", "1", "--timeout", "600"});
  return ftgc(std::move(flags));
}

inline auto passes(const std::string& name) {
  return testing::ContainsRegex("\n" + name + " +ok ");
}

inline auto fails(const std::string& name, const std::string& reason) {
  return testing::ContainsRegex("\n" + name + " +FAILED +[^\n]*" + reason);
}

}  // namespace cli::test
