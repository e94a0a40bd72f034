#include "experiments/cli/report/chart.h"

#include <algorithm>
#include <cmath>

#include "experiments/cli/analysis/values.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

using Kind = View::Kind;

std::size_t position(Names& names, const std::string& name) {
  if (!has(names, name)) names.push_back(name);
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

// The axes that vary within any of the groups.
Names varying_within(const Points& points, const std::vector<Group>& groups) {
  Names axes;
  for (const Group& group : groups) {
    for (const std::string& axis : varying(points, group.members)) position(axes, axis);
  }
  return axes;
}

Names series_axes(const Points& points, const View& view, const std::vector<Group>& panels) {
  if (!view.series.empty()) return view.series;
  if (view.kind != Kind::bars) return without(varying_within(points, panels), {view.along});

  const Indices chosen = subjects(points, view);
  Names apart = compared_axes(points, chosen, view);
  apart.insert(apart.end(), view.each.begin(), view.each.end());
  // What only some workloads have, such as an input, belongs with the workload's name.
  for (const std::string& axis : varying(points, chosen)) {
    const auto lacks = [&](std::size_t i) { return !points[i].axes.contains(axis); };
    if (is_work_axis(axis) && std::ranges::any_of(chosen, lacks)) apart.push_back(axis);
  }
  return varying_within(points, group_by(points, chosen, apart));
}

std::optional<Coordinate> coordinate(const std::optional<Estimate>& estimate, bool log) {
  if (!estimate) return std::nullopt;
  const auto fits = [&](double value) { return std::isfinite(value) && (!log || value > 0); };
  const double value = estimate->value();
  if (!fits(value)) return std::nullopt;
  const Interval interval =
      estimate->has_interval() ? estimate->interval() : Interval{value, value};
  return Coordinate{
      value,
      {fits(interval.low) ? interval.low : value, fits(interval.high) ? interval.high : value}};
}

Coordinate exactly(double value) { return {value, {value, value}}; }

// A parameter is explained, if it means the same in all the workloads that are shown.
std::string axis_title(const Result& result, const View& view) {
  std::string name = short_name(view.along);
  Names meanings;
  for (const std::size_t i : subjects(result.points, view)) {
    position(meanings,
             value_of(result.meanings, result.points[i].axes.at("workload") + "." + name));
  }
  if (view.along.starts_with("set.") && meanings.size() == 1) name += ": " + meanings[0];
  return name;
}

// "30M" for 30000000, and any other value as it was written.
std::string tick_label(const std::string& value) {
  if (!std::ranges::all_of(value, [](char c) { return c >= '0' && c <= '9'; })) return value;
  if (value.ends_with("000000")) return value.substr(0, value.size() - 6) + "M";
  if (value.ends_with("000")) return value_label(value.substr(0, value.size() - 3)) + "k";
  return value;
}

}  // namespace

Chart chart_of(const Result& result, const View& view) {
  const Points& points = result.points;
  const ViewValues ys(result, view);
  View across = view;
  across.measure = view.x_measure;
  const ViewValues xs(result, across);

  Chart chart{.kind = view.kind,
              .x_title = view.kind == Kind::scatter ? xs.title() : axis_title(result, view),
              .y_title = ys.title(),
              .log_x = view.log_x && view.kind != Kind::bars,
              .log_y = view.log_y,
              .is_ratio = !view.versus.empty(),
              .marks = view.marks};
  if (chart.is_ratio) chart.marks.push_back({"", 1});
  if (view.kind == Kind::lines && has({"threads", "option.collector_threads"}, view.along)) {
    chart.shade_from = std::ranges::min(result.sessions, {}, &Session::cores).cores;
  }

  const std::vector<Group> groups = rows(points, view);
  const Names by_series = series_axes(points, view, groups);
  std::map<std::string, std::size_t> omitted;
  for (const Group& group : groups) {
    Panel panel{label(group.key)};
    Names by_category = without(varying(points, group.members), by_series);
    position(by_category, view.along);
    Names categories;
    for (const std::size_t i : group.members) {
      const Axes& axes = points[i].axes;
      const std::string along = value_of(axes, view.along);
      const std::optional<Coordinate> y = coordinate(ys.at(i), chart.log_y);
      std::optional<Coordinate> x = exactly(number_of(along).value_or(0));
      if (view.kind == Kind::scatter) x = coordinate(xs.at(i), chart.log_x);
      if (!x || !y || (chart.log_x && x->value <= 0)) {
        const std::string why = ys.at(i) ? "off the scale" : ys.absence(i);
        ++omitted[axes.at("runtime") + ", " + (why == "none" ? "no such figure" : why)];
        continue;
      }
      if (view.kind == Kind::bars) {
        const std::string category = label(only(axes, by_category));
        x = exactly(static_cast<double>(position(categories, category)));
        std::string& tick = panel.ticks[x->value];
        if (tick.size() <= category.size()) tick = category + signs(result, {i});
      } else if (view.kind == Kind::lines) {
        panel.ticks[x->value] = tick_label(along);
      }
      panel.dots.push_back({position(chart.series, label(only(axes, by_series))), *x, *y});
    }
    if (view.kind == Kind::lines) {
      std::ranges::stable_sort(panel.dots, {}, [](const Dot& dot) { return dot.x.value; });
    }
    if (!panel.dots.empty()) chart.panels.push_back(std::move(panel));
  }
  for (const auto& [why, count] : omitted) {
    chart.omitted.push_back(counted(count, "point") + " (" + why + ")");
  }
  return chart;
}

}  // namespace cli
