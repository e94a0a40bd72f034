// The range of a figure's axis, and where its ticks go.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cli {

using Ticks = std::map<double, std::string>;

struct Scale {
  double low = 0;
  double high = 1;
  bool log = false;
  Ticks ticks;

  // From 0 at `low` to 1 at `high`.
  double share(double value) const;
};

// For measured values. A linear scale includes 0, so that lengths can be compared.
Scale measured_scale(const std::vector<double>& values, bool log);

// For swept values, with a tick at each whose label has room on an axis so many characters wide.
Scale swept_scale(const Ticks& values, bool log, double characters);

}  // namespace cli
