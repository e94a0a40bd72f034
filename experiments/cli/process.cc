#include "experiments/cli/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <absl/cleanup/cleanup.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <future>
#include <system_error>

namespace cli {
namespace {

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

// Takes over `output`, so that the child holds the only writing end of the pipe.
pid_t spawn(std::vector<std::string>& command, int output) {
  std::vector<char*> argv(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(output);
  if (error != 0) fail(error, "cannot run " + command[0]);
  return child;
}

std::string read_all(int input) {
  std::string text;
  std::array<char, 4096> buffer{};
  while (const ssize_t size = TEMP_FAILURE_RETRY(read(input, buffer.data(), buffer.size()))) {
    if (size < 0) fail(errno, "cannot read a child's output");
    text.append(buffer.data(), static_cast<std::size_t>(size));
  }
  return text;
}

// Leaves the child to be reaped, so that its number cannot pass to another process before a kill.
void await_end(pid_t child) {
  siginfo_t ignored;
  TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(child), &ignored, WEXITED | WNOWAIT));
}

}  // namespace

Outcome run_process(std::vector<std::string> command, TimeLimit limit) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail(errno, "cannot make a pipe");
  const absl::Cleanup close_input = [&] { close(ends[0]); };

  const pid_t child = spawn(command, ends[1]);
  std::future<std::string> output = std::async(std::launch::async, [&] {
    std::string text = read_all(ends[0]);
    await_end(child);
    return text;
  });
  const bool timed_out = limit && output.wait_for(*limit) == std::future_status::timeout;
  if (timed_out) kill(child, SIGKILL);

  Outcome outcome{.output = output.get(), .timed_out = timed_out};
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) fail(errno, "cannot wait for a child");
  if (WIFSIGNALED(status)) {
    outcome.signal = WTERMSIG(status);
  } else {
    outcome.status = WEXITSTATUS(status);
  }
  return outcome;
}

}  // namespace cli
