#include "experiments/cli/run/schedule.h"

#include <algorithm>

#include "experiments/cli/analysis/estimate.h"
#include "experiments/cli/run/shard.h"

namespace cli {
namespace {

double seconds_spent(const Point& point) {
  double seconds = 0;
  for (const Measurement& measurement : point.measurements) seconds += measurement.seconds;
  return seconds;
}

int made(const Point& point) { return static_cast<int>(point.measurements.size()); }

// One that timed out would only do so again.
int wanted(const Point& point) {
  const bool timed_out = made(point) > 0 && point.measurements.back().status == "timed out";
  return timed_out ? made(point) : point.rounds;
}

}  // namespace

Schedule::Schedule(const Points& points, Indices chosen, double seconds)
    : points_(points),
      chosen_(std::move(chosen)),
      groups_(by_work(points, chosen_)),
      seconds_(seconds) {}

Indices Schedule::round(int number) const {
  Indices due;
  for (const Indices& group : groups_) {
    for (std::size_t turn = 0; turn < group.size(); ++turn) {
      const std::size_t i = group[(turn + static_cast<std::size_t>(number)) % group.size()];
      if (made(points_[i]) == number && number < wanted(points_[i])) due.push_back(i);
    }
  }
  return due;
}

Schedule::Outlook Schedule::outlook() const {
  Outlook outlook;
  double spent = 0;
  int begun = 0;
  int most = 0;
  for (const std::size_t i : chosen_) {
    outlook.done += points_[i].measurements.size();
    spent += seconds_spent(points_[i]);
    begun = std::max(begun, made(points_[i]));
    most = std::max(most, wanted(points_[i]));
  }
  const double usual = outlook.done == 0 ? 0 : spent / static_cast<double>(outlook.done);

  std::vector<Outlook> rounds(static_cast<std::size_t>(most));
  for (const std::size_t i : chosen_) {
    const Point& point = points_[i];
    const double each = made(point) == 0 ? usual : seconds_spent(point) / made(point);
    for (int number = made(point); number < wanted(point); ++number) {
      ++rounds[static_cast<std::size_t>(number)].left;
      rounds[static_cast<std::size_t>(number)].seconds_left += each;
    }
  }
  const int certain = std::max(begun, static_cast<int>(Estimate::fewest_samples));
  for (const Outlook& round : rounds) {
    const double end = spent + outlook.seconds_left + round.seconds_left;
    if (outlook.rounds >= certain && end > seconds_) break;
    ++outlook.rounds;
    outlook.left += round.left;
    outlook.seconds_left += round.seconds_left;
  }
  return outlook;
}

}  // namespace cli
