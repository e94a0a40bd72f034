// The mistakes that show only beside the workers, the files, or the whole plan.
#include <algorithm>
#include <set>

#include "experiments/cli/experiment/measures.h"
#include "experiments/cli/experiment/plan.h"
#include "experiments/cli/experiment/select.h"

namespace cli {
namespace {

using Kind = View::Kind;

// The engine ignores a variable that it does not know, so it cannot be asked about these.
const Names option_names = {"heap_limit",      "collector_threads", "min_growth",
                            "growth_percent",  "switch_interval",   "stall_timeout",
                            "finalizer_thread"};

class SettingsCheck {
 public:
  SettingsCheck(const Catalog& catalog, const LocalFiles& files)
      : catalog_(catalog), files_(files) {}

  // One value at a time, so that the line is that of the value at fault.
  void check(const Choices& axes, int line) {
    for (const auto& [axis, choice] : axes) {
      if (axis.starts_with("option.")) {
        require_known(short_name(axis), option_names, "option", choice.line);
      }
      if (axis != "input") continue;
      for (const std::string& name : choice.values) check_input(name, choice.line);
    }
    for (const std::string& name : values(axes, "runtime", "biased")) {
      const Runtime* runtime = catalog_.runtime(name);
      if (!runtime || !runtime->has_policies) continue;
      ask({{"runtime", name}}, line);
      for (const auto& [axis, choice] : axes) {
        if (!is_engine_axis(axis)) continue;
        for (const std::string& value : choice.values) {
          for (const std::string& policy :
               values(axes, axis.starts_with("tune.") ? "policy" : "", "")) {
            ask({{"runtime", name}, {axis, value}, {"policy", policy}}, choice.line);
          }
        }
      }
    }
  }

 private:
  static Names values(const Choices& axes, const std::string& axis, const std::string& usual) {
    return axes.contains(axis) ? axes.at(axis).values : Names{usual};
  }

  void check_input(const std::string& name, int line) const {
    if (name.find('/') != name.npos) {
      throw Mistake(line, "an input is a file's name alone; give its directory with --inputs");
    }
    if (!std::filesystem::is_regular_file(files_.inputs / name)) {
      throw Mistake(line, "there is no file " + (files_.inputs / name).string() + "; see --inputs");
    }
  }

  void ask(const Axes& axes, int line) {
    if (!asked_.insert(axes).second) return;
    const std::string complaint = complaint_about(axes, files_);
    if (!complaint.empty()) throw Mistake(line, complaint);
  }

  const Catalog& catalog_;
  const LocalFiles& files_;
  std::set<Axes> asked_;
};

Names values_on(const Points& points, const std::string& axis) {
  std::set<std::string> values;
  for (const Point& point : points) {
    if (axis == "sweep") values.insert(point.sweeps.begin(), point.sweeps.end());
    if (point.axes.contains(axis)) values.insert(point.axes.at(axis));
  }
  return {values.begin(), values.end()};
}

void check_names(const View& view, const Points& points, const Names& measures) {
  require_known(view.measure, measures, "measure", view.line.measure);
  if (view.kind == Kind::scatter)
    require_known(view.x_measure, measures, "measure", view.line.along);

  const Names axes = axes_of(points);
  if (view.kind != Kind::scatter && view.kind != Kind::value && view.kind != Kind::projection) {
    require_known(view.along, axes, "axis", view.line.along);
  }
  for (const std::string& axis : view.each) require_known(axis, axes, "axis", view.line.each);
  for (const std::string& axis : view.series) require_known(axis, axes, "axis", view.line.series);

  for (const Choices* choices : {&view.where, &view.versus}) {
    for (const auto& [axis, choice] : *choices) {
      if (axis == "threads") continue;
      if (axis != "sweep") require_known(axis, axes, "axis", choice.line);
      const Names values = values_on(points, axis);
      for (const std::string& value : choice.values) {
        require_known(value, values, "value of " + axis + " in the sweeps:", choice.line);
      }
    }
  }
}

void check_selection(View view, const Points& points) {
  view.where.erase("threads");  // which counts are swept may depend on the machine
  if (select(points, view.where).empty()) throw Mistake(view.line.view, "no point passes `where`");
  const Indices chosen = subjects(points, view);
  const auto any_has = [&](const Baselines& baselines) {
    return std::ranges::any_of(chosen, [&](std::size_t i) { return !baselines.of(i).empty(); });
  };
  if (!view.versus.empty() && !any_has({points, view.versus})) {
    throw Mistake(view.versus.begin()->second.line,
                  "no point differs from a chosen one only as `versus` says");
  }
  if (chosen.empty()) throw Mistake(view.line.along, "no chosen point has " + view.along);
  for (const std::string& name : {view.measure, view.x_measure}) {
    if (measure_named(name).rule == Measure::Rule::percent_above_none &&
        !any_has(uncollected(points))) {
      throw Mistake(view.line.measure, name + " needs the same points under the policy \"none\"");
    }
  }

  if (view.kind != Kind::lines && view.kind != Kind::growth && view.kind != Kind::crossover) return;
  for (const std::size_t i : chosen) {
    const std::string value = value_of(points[i].axes, view.along);
    const std::optional<double> number = number_of(value);
    if (!number || (view.log_x && *number <= 0)) {
      throw Mistake(view.line.along,
                    view.along + " has the value " + value + ", but this needs " +
                        (number ? "numbers above 0, for its log axis" : "numbers"));
    }
  }
}

}  // namespace

void check_settings(const Experiment& experiment, const Catalog& catalog, const LocalFiles& files) {
  SettingsCheck settings(catalog, files);
  for (const Sweep& sweep : experiment.sweeps) {
    Choices quick = sweep.quick;
    quick.insert(sweep.axes.begin(), sweep.axes.end());
    settings.check(sweep.axes, sweep.line);
    settings.check(quick, sweep.line);
  }
}

void check_views(const Experiment& experiment, const Points& points, const Names& figures) {
  const Names measures = measures_with(figures);
  for (const View& view : experiment.views()) {
    check_names(view, points, measures);
    check_selection(view, points);
  }
}

}  // namespace cli
