// Runs a worker's command line in this process.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "bench/harness/driver.h"

namespace bench {

struct Reply {
  int status;
  std::string output;
  std::string errors;
};

inline Reply ask(const Worker& worker, std::vector<const char*> arguments) {
  arguments.insert(arguments.begin(), "bench-test");
  std::ostringstream output;
  std::ostringstream errors;
  const int status = drive(worker, arguments, output, errors);
  return {status, output.str(), errors.str()};
}

}  // namespace bench
