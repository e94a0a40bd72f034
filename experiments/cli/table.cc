#include "experiments/cli/table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <algorithm>

namespace cli {

std::string render(const Table& table) {
  std::vector<int> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], static_cast<int>(row[column].size()));
    }
  }

  std::string text;
  for (const auto& row : table) {
    std::string line = absl::StrFormat("%-*s", widths[0], row[0]);
    for (std::size_t column = 1; column < row.size(); ++column) {
      absl::StrAppendFormat(&line, "  %*s", widths[column], row[column]);
    }
    absl::StripTrailingAsciiWhitespace(&line);
    text += line + '\n';
  }
  return text;
}

std::string figure(double value) {
  const int decimals = value < 10 ? 2 : value < 100 ? 1 : 0;
  return absl::StrFormat("%.*f", decimals, value);
}

}  // namespace cli
