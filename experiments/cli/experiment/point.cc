#include "experiments/cli/experiment/point.h"

#include <set>

namespace cli {

Names axes_of(const Points& points) {
  std::set<std::string> axes;
  for (const Point& point : points) {
    for (const auto& [axis, value] : point.axes) axes.insert(axis);
  }
  return in_order({axes.begin(), axes.end()});
}

Names figures_of(const Points& points) {
  std::set<std::string> figures;
  for (const Point& point : points) {
    for (const Measurement& measurement : point.measurements) {
      for (const auto& [name, value] : measurement.figures) figures.insert(name);
    }
  }
  return {figures.begin(), figures.end()};
}

}  // namespace cli
