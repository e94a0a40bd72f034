#include "experiments/cli/headline/report.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <span>

#include "experiments/cli/table.h"

namespace cli {
namespace {

struct Section {
  const char* figure;
  const char* title;
  double unit;
};

constexpr std::array sections = {
    Section{"ns_per_op", "Time: nanoseconds for each operation or object, all threads together", 1},
    Section{"borrowed_ns_per_op",
            "Reads in a Borrow: nanoseconds for each (for a peer, its counted read again)", 1},
    Section{"longest_pause_ns", "Longest pause: milliseconds (for a peer, its longest collection)",
            1e6},
    Section{"peak_bytes", "Peak resident memory of the process: MiB", mebibyte},
    Section{"bytes_per_node", "Resident bytes for each node of two references", 1},
};

Table tabulate(const Section& section, const Samples& samples,
               const std::vector<std::string>& runtimes) {
  Table table = {{"workload", "threads"}};
  table[0].insert(table[0].end(), runtimes.begin(), runtimes.end());
  for (const std::string& runtime : std::span(runtimes).subspan(1)) {
    table[0].push_back(absl::StrCat(runtime, "/", runtimes[0]));
  }

  for (const Case& row : samples.cases()) {
    std::vector<std::optional<double>> medians(runtimes.size());
    std::ranges::transform(runtimes, medians.begin(), [&](const std::string& runtime) {
      return samples.median(row, runtime, section.figure);
    });
    if (std::ranges::none_of(medians, &std::optional<double>::has_value)) continue;

    auto& cells = table.emplace_back(Table::value_type{row.workload, absl::StrCat(row.threads)});
    for (const auto& median : medians) {
      cells.push_back(median ? figure(*median / section.unit) : "-");
    }
    const double baseline = medians[0].value_or(0);
    for (const auto& median : std::span(medians).subspan(1)) {
      cells.push_back(median && baseline > 0 ? figure(*median / baseline) + "x" : "-");
    }
  }
  return table;
}

}  // namespace

std::string report(const Samples& samples, const std::vector<std::string>& runtimes) {
  std::string text;
  for (const Section& section : sections) {
    const Table table = tabulate(section, samples, runtimes);
    if (table.size() > 1) absl::StrAppend(&text, "\n", section.title, "\n\n", render(table));
  }
  return text;
}

}  // namespace cli
