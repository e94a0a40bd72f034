#include "experiments/cli/analysis/compare.h"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "experiments/cli/analysis/values.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

std::size_t successes(const Point& point) {
  return static_cast<std::size_t>(std::ranges::count_if(point.measurements, &Measurement::ok));
}

bool has_failed(const Point& point) { return successes(point) < point.measurements.size(); }

// The points that did the same work in both.
struct Matching {
  Matching(const Result& before, const Result& after) {
    std::map<Axes, std::size_t> earlier;
    for (std::size_t i = 0; i < before.points.size(); ++i) {
      if (!before.points[i].measurements.empty()) earlier[before.points[i].axes] = i;
    }
    for (std::size_t i = 0; i < after.points.size(); ++i) {
      const Point& now = after.points[i];
      if (now.measurements.empty()) continue;
      const auto entry = earlier.extract(now.axes);
      const Point* const then = entry ? &before.points[entry.mapped()] : nullptr;
      if (has_failed(now) && !(then && has_failed(*then))) broken.push_back(label(now.axes));
      if (then && then->parameters == now.parameters) {
        pairs.emplace_back(entry.mapped(), i);
      } else {
        ++unmatched;
      }
    }
    unmatched += earlier.size();
  }

  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  Names broken;
  std::size_t unmatched = 0;
};

struct Change {
  std::string point;
  Measure measure;
  Estimate before;
  Estimate after;
};

std::vector<Change> changes_in(const Result& before, const Result& after, const Matching& matching,
                               const std::string& measure) {
  require_known(measure, measures_with(figures_of(after.points)), "measure", 0);
  if (measure_named(measure).rule == Measure::Rule::percent_above_none) {
    throw std::runtime_error(measure + " may be negative, so its ratio means nothing; compare " +
                             measure_named(measure).figure);
  }
  const Values old_values(before, measure);
  const Values new_values(after, measure, 1);
  std::vector<Change> changes;
  for (const auto& [then, now] : matching.pairs) {
    const std::optional<Estimate> old_value = old_values.at(then);
    const std::optional<Estimate> new_value = new_values.at(now);
    if (old_value && new_value && old_value->has_interval() && new_value->has_interval()) {
      changes.push_back(
          {label(after.points[now].axes), new_values.measure(), *old_value, *new_value});
    }
  }
  if (changes.empty() && matching.broken.empty()) {
    throw std::runtime_error("no point has the same sizes and 3 rounds of " + measure +
                             " in both results");
  }
  return changes;
}

}  // namespace

Comparison compare(const Result& before, const Result& after, const CompareOptions& options) {
  if (!(options.tolerance >= 0 && options.tolerance <= 1000)) {
    throw std::runtime_error("the tolerance must be from 0 to 1000 percent");
  }
  const Matching matching(before, after);
  std::vector<Change> changes;
  for (const std::string& measure : options.measures) {
    std::ranges::move(changes_in(before, after, matching, measure), std::back_inserter(changes));
  }

  // Of many 95% intervals, some would miss by chance. Bonferroni's correction widens them.
  const double confidence =
      1 - 0.05 / static_cast<double>(std::max<std::size_t>(1, changes.size()));
  const double limit = 1 + options.tolerance / 100;
  const Names headings = {"", "before", "after", "ratio", "interval"};
  Grid worse{.caption = "Worse", .headings = headings};
  Grid better{.caption = "Better", .headings = headings};
  for (const Change& change : changes) {
    const Estimate ratio = change.after / change.before;
    const auto [low, high] = ratio.interval(confidence);
    if (low <= limit && high >= 1 / limit) continue;
    ((low > limit) == change.measure.more_is_better() ? better : worse)
        .rows.push_back({{change.point + ": " + change.measure.name},
                         {figure(change.before.value())},
                         {figure(change.after.value())},
                         {figure(ratio.value()) + "×"},
                         {figure(low) + " to " + figure(high)}});
  }

  const Session& then = before.sessions.back();
  const Session& now = after.sessions.back();
  Document document = {Paragraph{"From commit " + then.commit + " to " + now.commit + "."}};
  if (then.processor != now.processor || then.cores != now.cores) {
    document.emplace_back(Paragraph{"The two were measured on different machines."});
  }
  if (!matching.broken.empty()) document.emplace_back(List{"Newly failing", matching.broken});
  for (const Grid& grid : {worse, better}) {
    if (!grid.rows.empty()) document.emplace_back(grid);
  }
  document.emplace_back(Paragraph{absl::StrFormat(
      "%d worse, %d better, %d within noise or %g%%; %s not comparable.", worse.rows.size(),
      better.rows.size(), changes.size() - worse.rows.size() - better.rows.size(),
      options.tolerance, counted(matching.unmatched, "point"))});
  return {document, !worse.rows.empty() || !matching.broken.empty()};
}

}  // namespace cli
