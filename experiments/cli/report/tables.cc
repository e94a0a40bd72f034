#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>

#include "experiments/cli/analysis/values.h"
#include "experiments/cli/report/answers.h"
#include "experiments/cli/report/caption.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

Cell plain_cell(const Result& result, const Values& values, std::size_t point) {
  const std::optional<Estimate> estimate = values.at(point);
  if (!estimate) return {absence(result, point), "", Tone::unsure};
  return {figure(estimate->value()) + signs(result, {point}), interval_text(*estimate)};
}

// How the point of `versus` fares against the others.
class Standings {
 public:
  explicit Standings(const ViewValues& values) : values_(values), subject_(values.versus_label()) {}

  // Adds the ratio to the other's cell.
  void add(const std::string& row, const std::string& column, const Estimate& ratio, Cell& cell) {
    const std::string interval = interval_text(ratio);
    cell.detail = values_.number(ratio) + (interval.empty() ? "" : " (" + interval + ")");
    Record& against = entry(columns_, column);
    Record& in = entry(rows_, row);
    for (Record* record : {&against, &in}) ++record->contests;
    if (std::isnormal(ratio.value()) && ratio.value() > 0) against.ratios.push_back(ratio);
    if (values_.plain().is_loss(ratio)) {
      for (Record* record : {&against, &in}) ++record->wins;
    } else if (values_.plain().is_gain(ratio)) {
      for (Record* record : {&against, &in})
        record->losses.push_back(column + " " + values_.number(ratio));
      cell.tone = Tone::bad;
    } else if (ratio.has_interval()) {
      cell.detail = "≈ " + cell.detail;
    }
  }

  Document overall() const {
    if (rows_.size() < 2) return {};
    Grid grid{Grid::Role::answer, "Overall",
              values_.title() + " · the geometric mean over the rows"};
    for (const Record& column : columns_) {
      Cell mean{"none", "", Tone::unsure};
      if (!column.ratios.empty()) {
        const Estimate estimate = geometric_mean(column.ratios);
        mean = {values_.number(estimate), interval_text(estimate)};
      }
      grid.rows.push_back({{column.name},
                           mean,
                           {absl::StrCat(subject_, " wins ", column.wins, " and loses ",
                                         column.losses.size(), " of ", column.contests)}});
    }
    return {grid};
  }

  Document wins_and_losses() const {
    Names wins;
    List losses{"Where " + subject_ + " loses"};
    for (const Record& row : rows_) {
      if (row.wins == row.contests) wins.push_back(row.name);
      if (!row.losses.empty())
        losses.items.push_back(row.name + ": " + absl::StrJoin(row.losses, ", "));
    }
    Document document;
    if (!wins.empty()) {
      document.emplace_back(
          List{"Where " + subject_ + " beats all the others", {absl::StrJoin(wins, "; ")}});
    }
    if (!losses.items.empty()) document.emplace_back(losses);
    return document;
  }

 private:
  struct Record {
    std::string name;
    int contests = 0;
    int wins = 0;
    Names losses;
    std::vector<Estimate> ratios;
  };

  static Record& entry(std::vector<Record>& records, const std::string& name) {
    const auto found = std::ranges::find(records, name, &Record::name);
    return found != records.end() ? *found : records.emplace_back(Record{name});
  }

  const ViewValues& values_;
  std::string subject_;
  std::vector<Record> rows_;
  std::vector<Record> columns_;
};

}  // namespace

Document table(const Result& result, const View& view) {
  const Points& points = result.points;
  const Indices chosen = subjects(points, view);
  const Names column_axes = compared_axes(points, chosen, view);
  const std::vector<Group> columns = group_by(points, chosen, column_axes);
  const ViewValues values(result, view);
  const Caption caption = caption_of(result, view);

  Grid grid{Grid::Role::numbers, caption.text, caption.detail, {""}};
  for (const Group& column : columns)
    grid.headings.push_back(column.key.empty() ? "default" : label(column.key));
  Standings standings(values);
  for (const Group& row : rows(points, view)) {
    const std::string name =
        label(row.key.empty() ? only(points[row.members[0]].axes, {"workload"}) : row.key);
    std::vector<Cell>& cells = grid.rows.emplace_back(std::vector<Cell>{{name}});
    for (const Group& column : columns) {
      const auto point = std::ranges::find_if(row.members, [&](std::size_t i) {
        return only(points[i].axes, column_axes) == column.key;
      });
      if (point == row.members.end()) {
        cells.push_back({"–", "", Tone::unsure});
        continue;
      }
      cells.push_back(plain_cell(result, values.plain(), *point));
      const Indices baselines = values.baselines(*point);
      if (baselines.empty() || std::ranges::count(baselines, *point) > 0) continue;
      if (const std::optional<Estimate> ratio = values.at(*point)) {
        standings.add(name, grid.headings[cells.size() - 1], *ratio, cells.back());
      }
    }
  }

  Document document = {grid};
  append(document, standings.overall());
  append(document, standings.wins_and_losses());
  return document;
}

Grid every_point(const Result& result) {
  static const std::vector<std::pair<std::string, std::string>> columns = {
      {"ns_per_op", "ns/op"},
      {"time_overhead", "above none, %"},
      {"wall_s", "wall, s"},
      {"cpu_s", "CPU, s"},
      {"peak_mib", "peak, MiB"},
      {"pause_p99_us", "p99 pause, µs"},
      {"pause_max_us", "max pause, µs"},
      {"safepoint_max_us", "max to safepoint, µs"},
      {"mmu_10ms", "MMU 10 ms"}};
  Grid grid{Grid::Role::appendix, "Every point", counted(result.points.size(), "point"), {""}};
  for (const Point& point : result.points) grid.rows.push_back({{label(point.axes)}});
  for (const auto& [measure, heading] : columns) {
    const Values values(result, measure);
    std::vector<Cell> cells;
    cells.reserve(result.points.size());
    for (std::size_t i = 0; i < result.points.size(); ++i) {
      cells.push_back(plain_cell(result, values, i));
    }
    const bool is_first = grid.headings.size() == 1;
    if (!is_first && std::ranges::count(cells, Tone::plain, &Cell::tone) == 0) continue;
    grid.headings.push_back(heading);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      grid.rows[i].push_back(is_first || cells[i].tone == Tone::plain ? cells[i] : Cell{});
    }
  }
  return grid;
}

}  // namespace cli
