// `ftgc replay`.
#pragma once

#include <cstddef>
#include <string>

#include "experiments/cli/process.h"
#include "experiments/cli/replay/result.h"

namespace cli {

struct ReplayOptions {
  std::string file;
  std::string variant = "biased";
  std::size_t copies = 1;
};

// Replays in a process of its own.
ReplayResult replay(const ReplayOptions& options, TimeLimit limit = {});

std::string describe(const ReplayResult& result);

}  // namespace cli
