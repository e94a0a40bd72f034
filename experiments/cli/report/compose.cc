#include "experiments/cli/report/compose.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "experiments/cli/analysis/values.h"
#include "experiments/cli/report/answers.h"
#include "experiments/cli/report/caption.h"
#include "experiments/cli/report/gnuplot.h"
#include "experiments/cli/report/plot.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

using Role = Paragraph::Role;

Names reasons_for_caution(const Result& result) {
  Names missing;
  std::size_t oversubscribed = 0;
  std::size_t most_rounds = 0;
  for (const Point& point : result.points) {
    const std::string& runtime = point.axes.at("runtime");
    if (!result.is_installed(point) && !has(missing, runtime)) missing.push_back(runtime);
    if (is_oversubscribed(result, point)) ++oversubscribed;
    most_rounds = std::max(most_rounds, point.measurements.size());
  }

  Names all;
  if (!result.finished) all.emplace_back("The run is not finished.");
  if (std::ssize(result.shards) < result.shard_count) {
    all.push_back(absl::StrCat("This holds only shard ", absl::StrJoin(result.shards, ", "), " of ",
                               result.shard_count, "."));
  }
  if (result.quick) all.emplace_back("This is a quick run: its sizes are too small to quote.");
  if (most_rounds < Estimate::fewest_samples) {
    all.emplace_back("With fewer than 3 rounds there are no intervals.");
  } else if (most_rounds < 5) {
    all.emplace_back("With fewer than 5 rounds, the intervals are narrower than they should be.");
  }
  // A build that has just ended leaves a load of about one for each core.
  if (std::ranges::any_of(result.sessions,
                          [](const Session& each) { return each.load > 1.5 * each.cores; })) {
    all.emplace_back("The machine was busy with other work when measuring began.");
  }
  if (!missing.empty()) {
    all.push_back("Missing, because not installed: " + absl::StrJoin(missing, ", ") + ".");
  }
  if (oversubscribed > 0) {
    all.push_back(absl::StrCat("Threads exceed cores at ", counted(oversubscribed, "point"),
                               ", marked ", oversubscribed_sign,
                               " or shaded: their times show time-slicing, not parallel speed."));
  }
  if (result.failures() > 0) {
    all.push_back(absl::StrCat(counted(result.failures(), "measurement"), " went wrong. A value ",
                               "marked ", failed_sign, " is from the other rounds of its point."));
  }
  return all;
}

Block figure_of(const Result& result, const View& view, Plotter& plotter) {
  Caption caption = caption_of(result, view);
  const auto excuse = [&](const std::string& why) {
    return Paragraph{"The figure \"" + caption.text + "\" is left out: " + why, Role::warning};
  };
  const Chart chart = chart_of(result, view);
  const std::string omitted = absl::StrJoin(chart.omitted, ", ");
  if (chart.panels.empty()) {
    return excuse(omitted.empty() ? "this run has no such point."
                                  : "it would show " + omitted + ".");
  }
  if (chart.panels.size() > most_panels || chart.series.size() > most_series) {
    return excuse(absl::StrCat("it has more than ", most_panels, " panels or ", most_series,
                               " series. Narrow it with `where`."));
  }
  if (!omitted.empty()) {
    absl::StrAppend(&caption.detail, caption.detail.empty() ? "" : " · ", "not shown: ", omitted);
  }
  try {
    return Figure{caption.text, caption.detail, plotter.svg(chart)};
  } catch (const GnuplotFailed& error) {
    return excuse(absl::StrCat(error.what(), ". With gnuplot 5, `ftgc report` will add it."));
  }
}

}  // namespace

Document warnings(const Result& result) {
  const Names reasons = reasons_for_caution(result);
  if (reasons.empty()) return {};
  return {Paragraph{absl::StrJoin(reasons, " "), Role::warning}};
}

Document opening(const Result& result) {
  const Experiment experiment = result.experiment();
  Document document = {Heading{experiment.title, 1}, Paragraph{experiment.question, Role::question},
                       Paragraph{experiment.method, Role::method}};
  append(document, warnings(result));
  return document;
}

Document findings(const Result& result) {
  Document document;
  Plotter plotter;
  for (const Section& section : result.experiment().sections) {
    document.emplace_back(Heading{section.question});
    if (!section.method.empty()) document.emplace_back(Paragraph{section.method, Role::method});
    for (const View& view : section.figures) {
      document.push_back(figure_of(result, view, plotter));
    }
    for (const View& view : section.answers) document.emplace_back(answer(result, view));
    List published{"Published elsewhere"};
    for (const auto& [source, says] : section.published) {
      published.items.push_back(absl::StrCat(source, ": ", says));
    }
    if (!published.items.empty()) document.emplace_back(published);
    for (const View& view : section.tables) append(document, table(result, view));
    if (!section.note.empty()) document.emplace_back(Paragraph{section.note});
  }
  return document;
}

Document failures(const Result& result) {
  Grid grid{.role = Grid::Role::words, .headings = {"Point", "Seeds", "Outcome", "Message"}};
  for (const Point& point : result.points) {
    std::map<std::pair<std::string, std::string>, std::vector<std::int64_t>> seeds;
    for (const Measurement& each : point.measurements) {
      if (!each.ok()) seeds[{each.status, each.message}].push_back(each.seed);
    }
    for (const auto& [outcome, list] : seeds) {
      grid.rows.push_back({{label(point.axes)},
                           {absl::StrJoin(list, ", ")},
                           {outcome.first, "", Tone::bad},
                           {outcome.second}});
    }
  }
  if (grid.rows.empty()) return {};
  return {Heading{"What went wrong"}, grid};
}

}  // namespace cli
