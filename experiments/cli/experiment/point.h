// One configuration, and what has been measured of it.
#pragma once

#include <cstdint>

#include "experiments/cli/experiment/axes.h"

namespace cli {

using Figures = std::map<std::string, double>;

// What one process gave.
struct Measurement {
  int round = 0;
  std::int64_t seed = 0;
  int session = 0;            // an index into Result::sessions
  double seconds = 0;         // from the start of the process to its end
  std::string status = "ok";  // or "failed", "crashed" or "timed out"
  std::string message;
  Figures figures;

  bool ok() const { return status == "ok"; }
};

struct Point {
  Axes axes;
  Names sweeps;
  int rounds = 0;
  Figures parameters;                     // as the worker used them
  std::vector<Measurement> measurements;  // in the order of their rounds
};

using Points = std::vector<Point>;
using Indices = std::vector<std::size_t>;  // into Points

// Those that any of the points has.
Names axes_of(const Points& points);
Names figures_of(const Points& points);

}  // namespace cli
