#include "experiments/cli/report/csv.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "experiments/cli/analysis/values.h"

namespace cli {
namespace {

std::string field(std::string text) {
  // A spreadsheet would run such text as a formula.
  if (double number = 0;
      !text.empty() && absl::StrContains("=+-@\t\r", text[0]) && !absl::SimpleAtod(text, &number)) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return '"' + absl::StrReplaceAll(text, {{"\"", "\"\""}}) + '"';
}

std::string line(std::initializer_list<Names> parts) {
  Names fields;
  for (const Names& part : parts) {
    for (const std::string& text : part) fields.push_back(field(text));
  }
  return absl::StrJoin(fields, ",") + '\n';
}

Names values_of(const Point& point, Names axes) {
  for (std::string& axis : axes) axis = value_of(point.axes, axis);
  return axes;
}

}  // namespace

std::string measurements_csv(const Result& result) {
  const Names axes = axes_of(result.points);
  const Names figures = figures_of(result.points);
  std::string text =
      line({axes, {"round", "seed", "session", "status", "message", "process_s"}, figures});
  for (const Point& point : result.points) {
    for (const Measurement& each : point.measurements) {
      Names numbers;
      for (const std::string& name : figures) {
        numbers.push_back(each.figures.contains(name) ? spell(each.figures.at(name)) : "");
      }
      text += line({values_of(point, axes),
                    {std::to_string(each.round), std::to_string(each.seed),
                     std::to_string(each.session), each.status, each.message, spell(each.seconds)},
                    numbers});
    }
  }
  return text;
}

std::string summary_csv(const Result& result) {
  const Names axes = axes_of(result.points);
  std::string text = line({axes, {"measure", "rounds", "median", "low", "high", "above_cores"}});
  for (const std::string& measure : measures_with(figures_of(result.points))) {
    const Values values(result, measure);
    for (std::size_t i = 0; i < result.points.size(); ++i) {
      const std::optional<Estimate> estimate = values.at(i);
      if (!estimate) continue;
      const auto [low, high] = estimate->interval();
      text += line({values_of(result.points[i], axes),
                    {measure, std::to_string(estimate->samples()), spell(estimate->value())},
                    estimate->has_interval() ? Names{spell(low), spell(high)} : Names(2),
                    {is_oversubscribed(result, result.points[i]) ? "true" : "false"}});
    }
  }
  return text;
}

}  // namespace cli
