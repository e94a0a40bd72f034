// Runs the ftgc command as a user would.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "experiments/cli/experiment/axes.h"

namespace cli {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Command : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override { fs::remove_all(scratch); }

  // Gives standard output, and leaves standard error in `errors`.
  std::string ftgc(Names arguments, int expected_status = 0);
  std::string refusal(Names arguments, int expected_status = 1);

  // Files in the scratch directory.
  std::string put(const std::string& name, const std::string& text) const;
  std::string get(const std::string& name) const;
  Names lines(const std::string& name) const;

  fs::path program = FTGC_COMMAND;
  fs::path scratch;
  std::string errors;
};

// An installation whose workers are mock_worker.sh: biased, atomic, gil and boehm.
class Mocked : public Command {
 protected:
  void SetUp() override;

  // Writes trial.toml, of three lines and then `body`, and gives the arguments that run it.
  Names trial(const std::string& body, const std::string& out = "out", Names flags = {}) const;
};

}  // namespace cli
