#include "experiments/cli/report/answers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>

#include "experiments/cli/analysis/values.h"
#include "experiments/cli/report/caption.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

using Kind = View::Kind;

struct Finding {
  Cell finding;
  Cell verdict;
};

Cell unsure(std::string text) { return {std::move(text), "", Tone::unsure}; }

Cell undecided(const Estimate& estimate) {
  return unsure(estimate.has_interval() ? "within noise" : "too few rounds to tell");
}

class Answerer {
 public:
  Answerer(const Result& result, const View& view)
      : result_(result),
        view_(view),
        values_(result, view),
        compared_(compared_axes(result.points, subjects(result.points, view), view)) {}

  Finding find(const Indices& points) const {
    std::vector<Reading> readings;
    for (const std::size_t point : points) {
      if (const auto estimate = values_.at(point)) readings.push_back({point, *estimate});
    }
    if (readings.empty()) return {unsure(values_.absence(points[0]))};
    if (view_.kind == Kind::value) return value(readings[0]);
    if (view_.kind == Kind::projection) return projection(readings[0].estimate);
    if (readings.size() == 1) return {unsure("only " + name(readings[0]) + " has a value")};
    if (view_.kind == Kind::best) return best(readings);
    std::ranges::stable_sort(readings, {}, [&](const Reading& each) { return place(each); });
    return view_.kind == Kind::growth ? growth(readings.front(), readings.back())
                                      : crossover(readings);
  }

 private:
  const Axes& axes(std::size_t point) const { return result_.points[point].axes; }
  std::string name(const Reading& at) const { return label(only(axes(at.point), compared_)); }
  double place(const Reading& at) const {
    return number_of(value_of(axes(at.point), view_.along)).value_or(0);
  }
  std::string named_value(const Reading& at) const {
    return values_.number(at.estimate) + " at " + name(at);
  }

  Cell against_limits(const Estimate& estimate) const {
    const double least = view_.at_least.value_or(-HUGE_VAL);
    const double most = view_.at_most.value_or(HUGE_VAL);
    if (estimate.is_below(least) || estimate.is_above(most)) return {"missed", "", Tone::bad};
    const Interval interval = estimate.interval();
    const bool met = estimate.has_interval() && interval.low >= least && interval.high <= most;
    return met ? Cell{"met", "", Tone::good} : undecided(estimate);
  }

  Finding value(const Reading& reading) const {
    const Estimate& estimate = reading.estimate;
    Finding found{{values_.number(estimate), interval_text(estimate)}};
    const Indices others = values_.baselines(reading.point);
    if (const auto ratio = values_.plain().against(reading.point, others);
        others.size() > 1 && ratio) {
      const Axes other = only(axes(ratio->point), varying(result_.points, others));
      absl::StrAppend(&found.finding.text, " ", label(other));
    }
    if (view_.at_least || view_.at_most) {
      found.verdict = against_limits(estimate);
    } else if (values_.plain().is_gain(estimate) && !others.empty()) {
      found.verdict = {"better", "", Tone::good};
    } else if (values_.plain().is_loss(estimate) && !others.empty()) {
      found.verdict = {"worse", "", Tone::bad};
    } else if (!others.empty()) {
      found.verdict = undecided(estimate);
    }
    return found;
  }

  Finding best(std::vector<Reading> readings) const {
    const bool more = values_.plain().measure().more_is_better();
    values_.plain().put_best_first(readings);
    const Reading& first = readings[0];
    const Reading& next = readings[1];
    const Estimate lead = more ? first.estimate - next.estimate : next.estimate - first.estimate;
    return {{name(first) + ", with " + values_.number(first.estimate),
             "next is " + name(next) + ", with " + values_.number(next.estimate)},
            lead.is_above(0) ? Cell{"a clear lead"} : undecided(lead)};
  }

  Finding growth(const Reading& first, const Reading& last) const {
    const Estimate factor = last.estimate / first.estimate;
    Names details = {interval_text(factor),
                     "from " + named_value(first) + " to " + named_value(last)};
    const double exponent = std::log(factor.value()) / std::log(place(last) / place(first));
    if (place(first) > 0 && std::isfinite(exponent)) {
      details.push_back(absl::StrCat("exponent ", std::round(exponent * 100) / 100 + 0.0));
    }
    Finding found{{figure(factor.value()) + "×", absl::StrJoin(without(details, {""}), "; ")}};
    if (view_.at_least || view_.at_most) {
      found.verdict = against_limits(factor);
    } else if (values_.plain().is_gain(factor) || values_.plain().is_loss(factor)) {
      found.verdict = {factor.value() > 1 ? "it grows" : "it falls"};
    } else {
      found.verdict = undecided(factor);
    }
    return found;
  }

  // Only a ratio that is beyond noise counts as being on one side of 1.
  Finding crossover(const std::vector<Reading>& readings) const {
    const Values& plain = values_.plain();
    const Reading* decided = nullptr;
    Names crossings;
    Names level;
    for (const Reading& reading : readings) {
      const bool gain = plain.is_gain(reading.estimate);
      if (!gain && !plain.is_loss(reading.estimate)) {
        level.push_back(name(reading));
        continue;
      }
      if (decided && plain.is_gain(decided->estimate) != gain) {
        crossings.push_back(absl::StrCat("turns ", gain ? "better" : "worse", " between ",
                                         name(*decided), " and ", name(reading)));
      }
      decided = &reading;
    }
    std::string detail =
        "from " + named_value(readings.front()) + " to " + named_value(readings.back());
    if (!decided) return {{"undecided", detail}, undecided(readings[0].estimate)};
    if (!level.empty()) detail += "; within noise at " + absl::StrJoin(level, "; ");
    if (!crossings.empty()) return {{absl::StrJoin(crossings, "; "), detail}};
    return {{plain.is_gain(decided->estimate) ? "never clearly worse" : "never clearly better",
             detail}};
  }

  Finding projection(const Estimate& serial_share) const {
    const Estimate speed_up = serial_share.transformed([&](double share) {
      const double serial = std::clamp(share, 0.0, 1.0);
      return 1 / (serial + (1 - serial) / view_.cores);
    });
    const Names details = {interval_text(speed_up),
                           "from a serial share of " + figure(serial_share.value())};
    return {{absl::StrCat(figure(speed_up.value()), "× on ", view_.cores, " cores"),
             absl::StrJoin(without(details, {""}), "; ")},
            unsure("a projection, not measured")};
  }

  const Result& result_;
  const View& view_;
  ViewValues values_;
  Names compared_;
};

}  // namespace

Grid answer(const Result& result, const View& view) {
  const Caption caption = caption_of(result, view);
  Grid grid{Grid::Role::answer, caption.text, caption.detail};
  const Answerer answerer(result, view);
  for (const Group& row : rows(result.points, view)) {
    Finding found = answerer.find(row.members);
    if (found.finding.tone != Tone::unsure) found.finding.text += signs(result, row.members);
    grid.rows.push_back({{label(row.key)}, found.finding, found.verdict});
  }
  if (grid.rows.empty()) grid.rows.push_back({{}, unsure("this run has no such point"), {}});
  return grid;
}

}  // namespace cli
