#include "experiments/cli/result/result.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <span>

namespace cli {
namespace {

std::string obstacle_to_merging(const Result& whole, const Result& shard) {
  if (whole.source != shard.source) return "it is of a different experiment file";
  if (whole.cores != shard.cores && !difference_in_plan(whole, shard).empty()) {
    return "it was planned for a different number of cores; give every shard the same --cores";
  }
  if (std::string difference = difference_in_plan(whole, shard); !difference.empty()) {
    return difference;
  }
  if (whole.shard_count != shard.shard_count) return "the numbers of shards differ";
  if (whole.sessions.back().commit != shard.sessions.back().commit) return "the commits differ";
  for (const int index : shard.shards) {
    if (whole.shards.contains(index)) return absl::StrCat("shard ", index, " is given twice");
  }
  return "";
}

}  // namespace

Experiment Result::experiment() const {
  return naming_mistakes("the experiment stored in " + name,
                         [&] { return read_experiment(source, cores); });
}

bool Result::is_installed(const Point& point) const {
  return runtimes.contains(point.axes.at("runtime"));
}

std::size_t Result::measurements() const {
  std::size_t count = 0;
  for (const Point& point : points) count += point.measurements.size();
  return count;
}

std::size_t Result::failures() const {
  std::size_t count = 0;
  for (const Point& point : points) {
    for (const Measurement& measurement : point.measurements) count += measurement.ok() ? 0 : 1;
  }
  return count;
}

std::string difference_in_plan(const Result& one, const Result& other) {
  if (one.quick != other.quick) return "only one is --quick";
  if (one.seed != other.seed) return "the seeds differ";
  if (one.scale != other.scale) return "the scales differ";
  if (one.runtimes != other.runtimes) return "the installed runtimes differ";
  if (!std::ranges::equal(one.points, other.points, {}, &Point::axes, &Point::axes)) {
    return "the sweeps differ";
  }
  return "";
}

Result merge(const std::vector<std::pair<std::string, Result>>& shards) {
  Result whole = shards.at(0).second;
  for (const auto& [name, shard] : std::span(shards).subspan(1)) {
    if (const std::string obstacle = obstacle_to_merging(whole, shard); !obstacle.empty()) {
      throw std::runtime_error(
          absl::StrCat("cannot merge ", name, " with ", shards[0].first, ": ", obstacle));
    }
    for (std::size_t i = 0; i < whole.points.size(); ++i) {
      if (shard.points[i].measurements.empty()) continue;
      whole.points[i] = shard.points[i];
      for (Measurement& measurement : whole.points[i].measurements) {
        measurement.session += static_cast<int>(whole.sessions.size());
      }
    }
    whole.sessions.insert(whole.sessions.end(), shard.sessions.begin(), shard.sessions.end());
    whole.shards.insert(shard.shards.begin(), shard.shards.end());
    whole.finished &= shard.finished;
  }
  return whole;
}

}  // namespace cli
