// Runs another program, with no shell between.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace cli {

using TimeLimit = std::optional<std::chrono::duration<double>>;

// What the child does not simply share with this process.
struct Surroundings {
  std::optional<std::vector<std::string>> environment;  // as NAME=VALUE
  std::optional<std::string> input;
  bool capture_errors = false;
};

struct Outcome {
  std::string output;
  std::string errors;  // if they were captured
  int status = 0;      // the exit status, unless a signal ended the process
  int signal = 0;
  bool timed_out = false;  // and so was killed

  bool succeeded() const { return status == 0 && signal == 0; }
};

// Waits for `command`: a path, or a name on PATH, and its arguments.
Outcome run_process(std::vector<std::string> command, TimeLimit limit = {},
                    Surroundings surroundings = {});

// From now on, a signal that ends this process ends its child too, which would else go on using the
// cores while the next run measures.
void leave_no_orphan();

// This process's variables, less those whose names start with `prefix`.
std::vector<std::string> environment_without(const std::string& prefix);

}  // namespace cli
