#include "experiments/cli/report/scale.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

#include "experiments/cli/table.h"

namespace cli {
namespace {

std::string short_number(double value) {
  if (std::abs(value) >= 1e9) return absl::StrFormat("%gG", value / 1e9);
  if (std::abs(value) >= 1e6) return absl::StrFormat("%gM", value / 1e6);
  if (std::abs(value) >= 1e4) return absl::StrFormat("%gk", value / 1e3);
  return absl::StrFormat("%g", value);
}

Scale linear_scale(double least, double most) {
  const double low = std::min(least, 0.0);
  const double high = most > 0 ? most * 1.06 : (low < 0 ? 0 : 1);
  double step = std::pow(10, std::floor(std::log10((high - low) / 6)));
  for (const double factor : {2.0, 2.5, 2.0}) {
    if ((high - low) / step > 6) step *= factor;
  }
  Scale scale{std::floor(low / step) * step, high};
  for (auto i = std::lround(scale.low / step); static_cast<double>(i) * step <= high; ++i) {
    scale.ticks[static_cast<double>(i) * step] = short_number(static_cast<double>(i) * step);
  }
  return scale;
}

Scale log_scale(double least, double most) {
  // At least a factor of 3, which is sure to hold a tick.
  const double margin = std::max(std::pow(most / least, 0.06), std::sqrt(3 * least / most));
  Scale scale{least / margin, most * margin, true};
  const double decades = std::log10(scale.high / scale.low);
  std::vector<double> multiples = {1};
  if (decades < 3.5) multiples = {1, 3};
  if (decades < 2) multiples = {1, 2, 5};
  if (decades < 1) multiples = {1, 1.5, 2, 3, 5, 7};
  const auto stride = static_cast<int>(std::ceil(decades / 8));
  const auto last = static_cast<int>(std::floor(std::log10(scale.high)));
  for (int power = last; power >= last - decades - 1; power -= stride) {
    for (const double multiple : multiples) {
      const double value = multiple * std::pow(10, power);
      if (value >= scale.low && value <= scale.high) scale.ticks[value] = short_number(value);
    }
  }
  return scale;
}

}  // namespace

double Scale::share(double value) const {
  return log ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Scale measured_scale(const std::vector<double>& values, bool log) {
  const auto [least, most] = std::ranges::minmax(values);
  return log ? log_scale(least, most) : linear_scale(least, most);
}

Scale swept_scale(const Ticks& values, bool log, double characters) {
  const double least = values.begin()->first;
  const double most = values.rbegin()->first;
  Scale scale{.log = log};
  if (log) {
    const double margin = least < most ? std::pow(most / least, 0.06) : 2;
    scale = {least / margin, most * margin, true};
  } else {
    const double margin = least < most ? (most - least) * 0.06 : std::max(1.0, std::abs(most));
    scale = {least - margin, most + margin};
  }
  double taken = -HUGE_VAL;
  for (const auto& [value, label] : values) {
    const double middle = scale.share(value) * characters;
    const double half = static_cast<double>(width_of(label) + 1) / 2;
    if (middle - half < taken) continue;
    scale.ticks[value] = label;
    taken = middle + half;
  }
  return scale;
}

}  // namespace cli
