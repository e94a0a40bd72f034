// Draws charts.
#pragma once

#include "experiments/cli/report/chart.h"

namespace cli {

inline constexpr std::size_t most_panels = 60;
inline constexpr std::size_t most_series = 30;

// Keeps the colour of a series from one figure of a report to the next, where it can.
class Plotter {
 public:
  // The chart has a panel, and is within the limits. Throws GnuplotFailed.
  std::string svg(const Chart& chart);

 private:
  std::vector<std::size_t> styles_for(const Names& series);

  std::map<std::string, std::size_t> styles_ = {{"biased", 0}, {"atomic", 1}, {"gil", 2}};
};

}  // namespace cli
