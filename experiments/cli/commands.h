// What each subcommand does, once its flags are read. Each gives the exit status, or throws.
#pragma once

#include "experiments/cli/analysis/compare.h"
#include "experiments/cli/run/bench.h"
#include "experiments/cli/run/run.h"

namespace cli {

inline constexpr int exit_error = 1;
inline constexpr int exit_misuse = 2;
inline constexpr int exit_bad_news = 3;  // the work is done, but something failed or is worse

struct RunCommand {
  int operator()() const;

  std::filesystem::path file;
  std::filesystem::path out;
  bool check = false;
  RunOptions options;
};

struct BenchCommand {
  int operator()() const;

  bool list = false;
  bool print_toml = false;
  std::filesystem::path out;
  BenchOptions bench;
  RunOptions options;
};

struct ReportCommand {
  int operator()() const;

  std::filesystem::path result;
  std::filesystem::path out;
  std::filesystem::path reworded;
};

struct MergeCommand {
  int operator()() const;

  Names shards;
  std::filesystem::path out;
};

struct CompareCommand {
  int operator()() const;

  std::filesystem::path before;
  std::filesystem::path after;
  CompareOptions options;
};

struct PublishCommand {
  int operator()() const;

  Names results;
  std::filesystem::path out;
};

}  // namespace cli
