// Runs another program, with no shell between.
#pragma once

#include <string>
#include <vector>

namespace cli {

struct Outcome {
  std::string output;
  int status = 0;  // the exit status, unless a signal ended the process
  int signal = 0;
};

// Waits for `command`, a path and its arguments. It shares this process's standard input and error.
Outcome run_process(std::vector<std::string> command);

}  // namespace cli
