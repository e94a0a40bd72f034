#include "experiments/cli/headline/samples.h"

#include <algorithm>
#include <numeric>

namespace cli {

void Samples::add(const Case& row, const std::string& runtime, const Figures& figures) {
  if (std::ranges::find(cases_, row) == cases_.end()) cases_.push_back(row);
  for (const auto& [figure, value] : figures) {
    std::vector<double>& values = sorted_[{row, runtime, figure}];
    values.insert(std::ranges::upper_bound(values, value), value);
  }
}

std::optional<double> Samples::median(const Case& row, const std::string& runtime,
                                      const std::string& figure) const {
  const auto found = sorted_.find({row, runtime, figure});
  if (found == sorted_.end()) return std::nullopt;
  const std::vector<double>& values = found->second;
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

}  // namespace cli
