#include "experiments/cli/analysis/values.h"

#include <absl/strings/str_join.h>

#include <algorithm>

#include "experiments/cli/table.h"

namespace cli {
namespace {

using Rule = Measure::Rule;

// Steady measures, such as memory, would else show a page or two as a win or a loss.
constexpr double least_difference = 1.01;

bool is_more(const Estimate& ratio) { return ratio.is_above(least_difference); }
bool is_less(const Estimate& ratio) { return ratio.is_below(1 / least_difference); }

bool has_failed(const Point& point) {
  return !std::ranges::all_of(point.measurements, &Measurement::ok);
}

}  // namespace

Values::Values(const Result& result, const std::string& measure, std::uint64_t seed)
    : points_(result.points), measure_(measure_named(measure)), seed_(seed) {
  if (measure_.rule == Rule::percent_above_none) uncollected_.emplace(uncollected(points_));
}

std::optional<Estimate> Values::reported(std::size_t point) const {
  std::vector<double> samples;
  for (const Measurement& measurement : points_[point].measurements) {
    const auto found = measurement.figures.find(measure_.figure);
    if (found != measurement.figures.end()) samples.push_back(found->second);
  }
  if (samples.empty()) return std::nullopt;
  return Estimate(samples, (seed_ << 32) + point);
}

std::optional<Estimate> Values::at(std::size_t point) const {
  std::optional<Estimate> estimate = reported(point);
  if (!estimate || measure_.rule == Rule::as_reported) return estimate;
  if (uncollected_) {
    const Indices baselines = uncollected_->of(point);
    if (baselines.empty() || !points_[point].axes.contains("policy")) return std::nullopt;
    const std::optional<Estimate> baseline = reported(baselines[0]);
    if (!baseline) return std::nullopt;
    return (*estimate / *baseline).transformed([](double ratio) { return 100 * (ratio - 1); });
  }
  return estimate->transformed([&](double value) {
    return measure_.rule == Rule::per_microsecond ? 1e3 / value : value / mebibyte;
  });
}

void Values::put_best_first(std::vector<Reading>& readings) const {
  std::ranges::stable_sort(readings, {}, [&](const Reading& reading) {
    return measure_.more_is_better() ? -reading.estimate.value() : reading.estimate.value();
  });
}

std::optional<Reading> Values::against(std::size_t point, const Indices& others) const {
  const std::optional<Estimate> own = at(point);
  std::vector<Reading> ranked;
  for (const std::size_t other : others) {
    if (const std::optional<Estimate> estimate = at(other)) ranked.push_back({other, *estimate});
  }
  put_best_first(ranked);
  if (!own || ranked.empty()) return std::nullopt;
  return Reading{ranked[0].point, *own / ranked[0].estimate};
}

bool Values::is_gain(const Estimate& ratio) const {
  return measure_.more_is_better() ? is_more(ratio) : is_less(ratio);
}

bool Values::is_loss(const Estimate& ratio) const {
  return measure_.more_is_better() ? is_less(ratio) : is_more(ratio);
}

ViewValues::ViewValues(const Result& result, const View& view)
    : result_(result),
      view_(view),
      values_(result, view.measure),
      baselines_(result.points, view.versus) {}

std::optional<Estimate> ViewValues::at(std::size_t point) const {
  if (view_.versus.empty()) return values_.at(point);
  const std::optional<Reading> ratio = values_.against(point, baselines(point));
  return ratio ? std::optional(ratio->estimate) : std::nullopt;
}

std::string ViewValues::absence(std::size_t point) const {
  const Indices others = baselines(point);
  if (others.empty() || !values_.at(point)) return cli::absence(result_, point);
  return versus_label() + ": " + cli::absence(result_, others[0]);
}

std::string ViewValues::title() const {
  return values_.measure().title + (view_.versus.empty() ? "" : ", against " + versus_label());
}

std::string ViewValues::versus_label() const {
  Names parts;
  for (const auto& [axis, choice] : view_.versus) {
    Names values;
    for (const std::string& value : choice.values) values.push_back(label({{axis, value}}));
    parts.push_back((values.size() > 1 ? "the best of " : "") + absl::StrJoin(values, ", "));
  }
  return absl::StrJoin(parts, " with ");
}

std::string ViewValues::number(const Estimate& estimate) const {
  return figure(estimate.value()) + (view_.versus.empty() ? "" : "×");
}

std::string absence(const Result& result, std::size_t point) {
  const std::vector<Measurement>& measurements = result.points[point].measurements;
  if (!result.is_installed(result.points[point])) return "missing";
  if (measurements.empty()) return "not run";
  return std::ranges::any_of(measurements, &Measurement::ok) ? "none" : measurements[0].status;
}

bool is_oversubscribed(const Result& result, const Point& point) {
  if (point.measurements.empty()) return false;
  const Session& session = result.sessions[static_cast<std::size_t>(point.measurements[0].session)];
  return std::ranges::any_of(Names{"threads", "option.collector_threads"}, [&](const auto& axis) {
    return number_of(value_of(point.axes, axis)).value_or(0) > session.cores;
  });
}

std::string signs(const Result& result, const Indices& points) {
  bool oversubscribed = false;
  bool failed = false;
  for (const std::size_t i : points) {
    oversubscribed |= is_oversubscribed(result, result.points[i]);
    failed |= has_failed(result.points[i]);
  }
  return std::string(oversubscribed ? oversubscribed_sign : "") + (failed ? failed_sign : "");
}

}  // namespace cli
