// The numbers and words of a figure.
#pragma once

#include "experiments/cli/analysis/estimate.h"
#include "experiments/cli/result/result.h"

namespace cli {

struct Coordinate {
  double value = 0;
  Interval interval;
};

struct Dot {
  std::size_t series = 0;
  Coordinate x;  // of a bar, the index of its category
  Coordinate y;
};

struct Panel {
  std::string title;
  std::vector<Dot> dots;
  std::map<double, std::string> ticks;  // the swept values of x, or the categories of bars
};

struct Chart {
  View::Kind kind = View::Kind::lines;
  std::string x_title;
  std::string y_title;
  bool log_x = false;
  bool log_y = false;
  bool is_ratio = false;
  std::vector<Mark> marks;
  std::optional<double> shade_from;  // the x beyond which threads exceed cores
  Names series;
  std::vector<Panel> panels;
  Names omitted;  // which points have no dot, and why
};

Chart chart_of(const Result& result, const View& view);

}  // namespace cli
