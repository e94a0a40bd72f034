#include "experiments/cli/report/write.h"

#include "experiments/cli/files.h"
#include "experiments/cli/report/answers.h"
#include "experiments/cli/report/compose.h"
#include "experiments/cli/report/csv.h"

namespace cli {

std::string write_report(const Result& result, const std::filesystem::path& directory) {
  write_file(directory / "measurements.csv", measurements_csv(result));
  write_file(directory / "summary.csv", summary_csv(result));

  Document gist = opening(result);
  const Document sections = findings(result);
  Grid points = every_point(result);
  if (sections.empty()) points.role = Grid::Role::numbers;
  append(gist, sections.empty() ? Document{points} : sections);
  append(gist, failures(result));

  Document page = gist;
  append(page, setting(result));
  if (!sections.empty()) page.emplace_back(points);
  write_file(directory / "report.html", to_html(page));
  return to_text(gist) + "\nReport: " + (directory / "report.html").string() + '\n';
}

}  // namespace cli
