// What to measure next. All of it follows from the measurements so far, so a run can resume.
#pragma once

#include "experiments/cli/experiment/point.h"

namespace cli {

class Schedule {
 public:
  // `seconds` is the experiment's budget.
  Schedule(const Points& points, Indices chosen, double seconds);

  // The points that the round has yet to measure. Those to be compared come one after another, and
  // take turns to go first.
  Indices round(int number) const;

  struct Outlook {
    int rounds = 0;  // in all, within the budget
    std::size_t done = 0;
    std::size_t left = 0;
    double seconds_left = 0;
  };
  Outlook outlook() const;

 private:
  const Points& points_;
  Indices chosen_;
  std::vector<Indices> groups_;
  double seconds_;
};

}  // namespace cli
