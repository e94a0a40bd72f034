#include "tests/cli/command.h"

#include <absl/strings/str_split.h>

#include <cstdlib>

#include "experiments/cli/files.h"
#include "experiments/cli/process.h"

namespace cli {

void Command::SetUp() {
  // A shell would trip over this name.
  std::string pattern = testing::TempDir() + "ftgc $(x); 'y' XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  scratch = fs::canonical(pattern);
}

std::string Command::ftgc(Names arguments, int expected_status) {
  arguments.insert(arguments.begin(), program);
  const Outcome outcome = run_process(std::move(arguments), {}, {.capture_errors = true});
  errors = outcome.errors;
  EXPECT_EQ(outcome.signal != 0 ? -outcome.signal : outcome.status, expected_status) << errors;
  return outcome.output;
}

std::string Command::refusal(Names arguments, int expected_status) {
  EXPECT_EQ(ftgc(std::move(arguments), expected_status), "");
  return errors;
}

std::string Command::put(const std::string& name, const std::string& text) const {
  write_file(scratch / name, text);
  return scratch / name;
}

std::string Command::get(const std::string& name) const { return read_file(scratch / name); }

Names Command::lines(const std::string& name) const {
  return absl::StrSplit(get(name), '\n', absl::SkipEmpty());
}

void Mocked::SetUp() {
  Command::SetUp();
  fs::create_directories(scratch / "bin");
  fs::create_directories(scratch / "libexec/ftgc");
  program = scratch / "bin/ftgc";
  fs::copy_file(FTGC_COMMAND, program);
  for (const std::string runtime : {"biased", "atomic", "gil", "boehm"}) {
    fs::copy_file(TESTS_DIRECTORY "/mock_worker.sh",
                  scratch / "libexec/ftgc" / ("bench-" + runtime));
  }
}

Names Mocked::trial(const std::string& body, const std::string& out, Names flags) const {
  const std::string file =
      put("trial.toml", "title = 'T'\nquestion = 'Q?'\nmethod = 'M.'\n" + body);
  flags.insert(flags.begin(), {"run", file, "--out", scratch / out});
  return flags;
}

}  // namespace cli
