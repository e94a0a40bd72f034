#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <utility>

#include "experiments/cli/files.h"
#include "experiments/cli/report/answers.h"
#include "experiments/cli/report/compose.h"
#include "experiments/cli/report/write.h"
#include "experiments/cli/result/store.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* introduction = R"(# Results

`experiments/run all --peers --publish` made this page and the directories beside it. Every number is
computed from the `result.json.gz` of its experiment, and [Experiments](../docs/experiments.md) gives
the method. A value is a median over fresh processes, and the range after it is a 95% bootstrap
interval; ≈ marks a ratio that is within noise of 1. Less is better, unless a caption says otherwise.
Each experiment's own page has every table.

)";

void check_fit_to_publish(const std::vector<Result>& results) {
  Names names;
  for (const Result& result : results) {
    const auto is_plain = [](unsigned char c) {
      return absl::ascii_isalnum(c) || c == '-' || c == '_';
    };
    if (result.name.empty() || !std::ranges::all_of(result.name, is_plain)) {
      throw std::runtime_error(
          "to be published, an experiment's file needs a name of letters, "
          "digits, - and _, not \"" +
          result.name + "\"");
    }
    if (has(names, result.name)) throw std::runtime_error(result.name + " is given twice");
    if (!result.finished)
      throw std::runtime_error("the run of " + result.name + " is not finished");
    names.push_back(result.name);
  }
}

std::string figure_file(int number) { return absl::StrCat("figure-", number, ".svg"); }

void write_own_page(const Result& result, Document page, const fs::path& directory) {
  save_compressed(result, directory);
  append(page, setting(result));
  int figures = 0;
  write_file(directory / "README.md", to_markdown(page, [&](const Figure& figure) {
               write_file(directory / figure_file(++figures), figure.svg);
               return figure_file(figures);
             }));
  while (fs::remove(directory / figure_file(++figures))) continue;
}

// The page one level down, without its long tables.
std::string digest(const Result& result, const Document& page) {
  Document shorter;
  for (Block block : page) {
    if (auto* heading = std::get_if<Heading>(&block)) ++heading->level;
    const auto* grid = std::get_if<Grid>(&block);
    if (!grid || grid->role != Grid::Role::numbers || grid->rows.size() <= 25)
      shorter.push_back(std::move(block));
  }
  int figures = 0;
  const auto link = [&](const Figure&) { return result.name + "/" + figure_file(++figures); };
  return absl::StrCat("\n", to_markdown(shorter, link), "\n[Tables and setting](", result.name,
                      "/README.md)\n");
}

struct Targets {
  explicit Targets(const Result& result) {
    for (const View& view : result.experiment().views()) {
      if (!view.at_least && !view.at_most) continue;
      Grid grid = answer(result, view);
      for (const std::vector<Cell>& row : grid.rows) ++counts[row.back().tone];
      counts[Tone::unsure] += std::exchange(counts[Tone::plain], 0);
      std::erase_if(grid.rows, [](const auto& row) { return row.back().tone != Tone::bad; });
      if (!grid.rows.empty()) missed.emplace_back(grid);
    }
  }

  std::map<Tone, int> counts;
  Document missed;
};

}  // namespace

void publish(const std::vector<Result>& results, const fs::path& directory) {
  check_fit_to_publish(results);
  std::string overview =
      "| Experiment | Question | Targets met | Missed | Undecided |\n|---|---|--:|--:|--:|\n";
  std::string digests;
  List measured_on{"Measured on"};
  Document missed;
  for (const Result& result : results) {
    Document page = opening(result);
    append(page, findings(result));
    append(page, failures(result));
    write_own_page(result, page, directory / result.name);
    digests += digest(result, page);

    Targets targets(result);
    append(missed, targets.missed);
    absl::StrAppendFormat(&overview, "| [%s](%s/README.md) | %s | %d | %d | %d |\n", result.name,
                          result.name, escape_markdown(result.experiment().question),
                          targets.counts[Tone::good], targets.counts[Tone::bad],
                          targets.counts[Tone::unsure]);
    for (const std::string& machine : machines(result)) {
      if (!has(measured_on.items, machine)) measured_on.items.push_back(machine);
    }
  }
  Document summary = {measured_on};
  if (!missed.empty()) summary.emplace_back(Heading{"Targets missed"});
  append(summary, missed);
  write_file(directory / "README.md",
             absl::StrCat(introduction, overview, "\n", to_markdown(summary, nullptr), digests));
}

}  // namespace cli
