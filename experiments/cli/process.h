// Runs another program, with no shell between.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace cli {

using TimeLimit = std::optional<std::chrono::duration<double>>;

struct Outcome {
  std::string output;
  int status = 0;  // the exit status, unless a signal ended the process
  int signal = 0;
  bool timed_out = false;  // and so was killed
};

// Waits for `command`, a path and its arguments. It shares this process's standard input and error.
Outcome run_process(std::vector<std::string> command, TimeLimit limit = {});

}  // namespace cli
