#include "experiments/cli/lab/command.h"

#include <unistd.h>

#include <cerrno>

#include "experiments/cli/files.h"
#include "experiments/cli/workers.h"

namespace cli {

int LabCommand::operator()() const {
  const std::string worker = worker_path("lab");
  const char* const mode = interactive || scene.empty() ? "interactive" : "batch";
  execl(worker.c_str(), worker.c_str(), mode, scene.c_str(), html.c_str(), nullptr);
  fail(errno, worker);
}

}  // namespace cli
