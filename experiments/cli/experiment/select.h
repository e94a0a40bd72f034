// Which points a view shows, in what groups, and what each is divided by.
#pragma once

#include "experiments/cli/experiment/experiment.h"
#include "experiments/cli/experiment/point.h"

namespace cli {

Indices select(const Points& points, const Choices& where);

// The axes on which the chosen points are not all alike.
Names varying(const Points& points, const Indices& chosen);

struct Group {
  Axes key;
  Indices members;
};

// In the order of first appearance.
std::vector<Group> group_by(const Points& points, const Indices& chosen, const Names& axes);

// Finds the points that differ from a given one only as `versus` says.
class Baselines {
 public:
  Baselines(const Points& points, const Choices& versus);

  // The nearest for each value that `versus` lists.
  Indices of(std::size_t point) const;

 private:
  Axes work_of(std::size_t point) const;

  const Points& points_;
  Names replaced_;
  std::map<Axes, Indices> by_work_;
};

// The baselines of the overhead measures.
Baselines uncollected(const Points& points);

// The points that pass `where`, less those for which a ratio would say nothing.
Indices subjects(const Points& points, const View& view);

// The view's own axis, and those that come with it: a peer has no policy, and `full` no threshold.
Names compared_axes(const Points& points, const Indices& chosen, const View& view);

// What a view sets side by side: each row of a table, line of an answer, or panel of a figure.
std::vector<Group> rows(const Points& points, const View& view);

}  // namespace cli
