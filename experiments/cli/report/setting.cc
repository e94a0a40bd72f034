#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "experiments/cli/report/compose.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

std::string rounds_and_seeds(const Result& result) {
  std::size_t rounds = 1;
  double seconds = 0;
  for (const Point& point : result.points) {
    rounds = std::max(rounds, point.measurements.size());
    for (const Measurement& measurement : point.measurements) seconds += measurement.seconds;
  }
  return absl::StrFormat("%d fresh processes in %s s: up to %s, with the seeds %d to %d",
                         result.measurements(), figure(seconds), counted(rounds, "round"),
                         result.seed, result.seed + static_cast<std::int64_t>(rounds) - 1);
}

Grid glossary(const std::string& heading, const std::map<std::string, std::string>& entries) {
  Grid grid{.role = Grid::Role::words, .headings = {heading, ""}};
  for (const auto& [name, meaning] : entries) grid.rows.push_back({{name}, {meaning}});
  return grid;
}

}  // namespace

Names machines(const Result& result) {
  Names lines;
  for (const Session& session : result.sessions) {
    const std::string line =
        absl::StrFormat("%s, %s, %.0f GiB; %s; %s; commit %s", session.processor,
                        counted(static_cast<std::size_t>(session.cores), "core"),
                        session.memory_gib, session.system, session.compiler, session.commit);
    if (!has(lines, line)) lines.push_back(line);
  }
  return lines;
}

Document setting(const Result& result) {
  Grid facts{.role = Grid::Role::words};
  for (const std::string& machine : machines(result))
    facts.rows.push_back({{"Machine"}, {machine}});
  Names starts;
  for (const Session& session : result.sessions) {
    starts.push_back(absl::StrFormat("%s, at a load of %.1f", session.started, session.load));
  }
  facts.rows.push_back({{"Started"}, {absl::StrJoin(starts, "; ")}});
  facts.rows.push_back({{"Measured"}, {rounds_and_seeds(result)}});

  return {
      Heading{"How this was measured"},
      Paragraph{"Each round measures every point once, in a fresh process. A value is the median "
                "of the rounds, and a ratio is one of medians. Error bars and the ranges in small "
                "print are 95% bootstrap intervals. A difference is within noise (≈) if the "
                "interval of its ratio comes within 1% of 1.  Less is better, unless a caption "
                "says otherwise."},
      facts, glossary("Runtime", result.runtimes), glossary("Workload", result.workloads)};
}

}  // namespace cli
