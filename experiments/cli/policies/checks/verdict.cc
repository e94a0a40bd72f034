#include "experiments/cli/policies/checks/verdict.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace cli::checks {
namespace {

int output = STDOUT_FILENO;

}  // namespace

void reserve_output() {
  output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
}

void answer(const std::string& text) { dprintf(output, "%s", text.c_str()); }

void fail(const std::string& reason) {
  static std::mutex first;
  first.lock();
  answer(reason);
  std::_Exit(failed_status);
}

}  // namespace cli::checks
