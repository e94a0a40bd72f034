#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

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

// How the point of `versus` fares against the others in one row.
struct Standing {
  int others = 0;
  int beaten = 0;
  Names better;  // the others that beat it
};

Cell compared_cell(const Result& result, const ViewValues& values, std::size_t point,
                   const std::string& column, Standing& standing) {
  Cell cell = plain_cell(result, values.plain(), point);
  const Indices baselines = values.baselines(point);
  const std::optional<Estimate> ratio = values.at(point);
  if (!ratio || std::ranges::count(baselines, point) > 0) return cell;

  const std::string interval = interval_text(*ratio);
  cell.detail = values.number(*ratio) + (interval.empty() ? "" : " (" + interval + ")");
  ++standing.others;
  if (values.plain().is_loss(*ratio)) {
    ++standing.beaten;
  } else if (values.plain().is_gain(*ratio)) {
    standing.better.push_back(column + " " + values.number(*ratio));
    cell.tone = Tone::bad;
  } else if (ratio->has_interval()) {
    cell.detail = "≈ " + cell.detail;
  }
  return cell;
}

}  // namespace

Document table(const Result& result, const View& view) {
  const Points& points = result.points;
  const Indices chosen = subjects(points, view);
  const Names column_axes = compared_axes(points, chosen, view);
  const std::vector<Group> columns = group_by(points, chosen, column_axes);
  const ViewValues values(result, view);
  const Caption caption = caption_of(result, view);

  Grid grid{Grid::Role::numbers, caption.text, caption.detail, {""}};
  for (const Group& column : columns) grid.headings.push_back(label(column.key));
  Names wins;
  Names losses;
  std::size_t contests = 0;
  for (const Group& row : rows(points, view)) {
    const std::string name = row.key.empty() ? "all" : label(row.key);
    std::vector<Cell>& cells = grid.rows.emplace_back(std::vector<Cell>{{name}});
    Standing standing;
    for (const Group& column : columns) {
      const auto point = std::ranges::find_if(row.members, [&](std::size_t i) {
        return only(points[i].axes, column_axes) == column.key;
      });
      cells.push_back(point == row.members.end()
                          ? Cell{"–", "", Tone::unsure}
                          : compared_cell(result, values, *point, label(column.key), standing));
    }
    if (standing.others == 0) continue;
    ++contests;
    if (standing.beaten == standing.others) wins.push_back(name);
    if (!standing.better.empty())
      losses.push_back(name + ": " + absl::StrJoin(standing.better, ", "));
  }

  Document document = {grid};
  if (contests == 0) return document;
  const std::string subject = values.versus_label();
  const std::string& measure = values.plain().measure().title;
  document.emplace_back(Paragraph{
      absl::StrCat("In ", measure, ", ", subject, " is ahead of all the others in ", wins.size(),
                   " of ", counted(contests, "row"), ", behind one or more in ", losses.size(),
                   ", and within noise in ", contests - wins.size() - losses.size(), ".",
                   wins.empty() ? "" : " It is ahead in: " + absl::StrJoin(wins, "; ") + ".")});
  if (!losses.empty()) {
    document.emplace_back(List{absl::StrCat("Where ", subject, " loses in ", measure), losses});
  }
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
