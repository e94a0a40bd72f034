#include "experiments/cli/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <future>

#include "experiments/cli/files.h"

namespace cli {
namespace {

std::atomic<pid_t> running_child = 0;

// A child's streams are files in memory. Unlike pipes, they need no reader while it is being timed.
Descriptor memory_file() {
  return {memfd_create("ftgc", MFD_CLOEXEC), "cannot make a memory file"};
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

// Leaves the child to be reaped, so that its number cannot pass to another process before a kill.
void await_end(pid_t child) {
  siginfo_t ignored;
  TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(child), &ignored, WEXITED | WNOWAIT));
}

Outcome wait_for(pid_t child, TimeLimit limit) {
  running_child = child;
  const std::future<void> end = std::async(std::launch::async, await_end, child);
  const bool late = limit && end.wait_for(*limit) == std::future_status::timeout;
  if (late) kill(child, SIGKILL);
  end.wait();
  running_child = 0;

  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) fail(errno, "cannot wait for a child");
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status), .timed_out = late};
  return {.status = WEXITSTATUS(status)};
}

}  // namespace

Outcome run_process(std::vector<std::string> command, TimeLimit limit, Surroundings surroundings) {
  const Descriptor input = memory_file();
  const Descriptor output = memory_file();
  const Descriptor errors = memory_file();
  input.write(surroundings.input.value_or(""));
  input.rewind();
  std::vector<char*> variables;
  if (surroundings.environment) variables = pointers_to(*surroundings.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  if (surroundings.input) posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  if (surroundings.capture_errors) {
    posix_spawn_file_actions_adddup2(&actions, errors.number(), STDERR_FILENO);
  }
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command[0].c_str(), &actions, nullptr, pointers_to(command).data(),
                   variables.empty() ? environ : variables.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error, "cannot run " + command[0]);

  Outcome outcome = wait_for(child, limit);
  output.rewind();
  errors.rewind();
  outcome.output = output.read();
  outcome.errors = errors.read();
  return outcome;
}

void leave_no_orphan() {
  const auto end_both = [](int signal) {
    if (const pid_t child = running_child) kill(child, SIGTERM);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // What nohup or a shell has set to be ignored stays so.
    if (std::signal(signal, end_both) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::vector<std::string> environment_without(const std::string& prefix) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable; ++variable) {
    if (!std::string_view(*variable).starts_with(prefix)) variables.emplace_back(*variable);
  }
  return variables;
}

}  // namespace cli
