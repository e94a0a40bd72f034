#include "experiments/cli/experiment/axes.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>
#include <absl/time/time.h>

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

std::string family(const std::string& axis) { return axis.substr(0, axis.find('.')); }

std::string axis_label(const std::string& axis, const std::string& value) {
  if (has({"workload", "input", "runtime", "policy", "trigger"}, axis)) return value;
  if (axis == "threads") return value + (value == "1" ? " thread" : " threads");
  return short_name(axis) + "=" + value_label(value);
}

}  // namespace

bool has(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_engine_axis(const std::string& axis) {
  static const Names families = {"policy", "tune", "trigger", "option"};
  return has(families, family(axis));
}

bool is_work_axis(const std::string& axis) { return axis != "runtime" && !is_engine_axis(axis); }

std::string short_name(const std::string& axis) { return axis.substr(axis.find('.') + 1); }

std::string value_of(const Axes& axes, const std::string& axis) {
  const auto entry = axes.find(axis);
  return entry == axes.end() ? "" : entry->second;
}

Axes only(Axes axes, const Names& names) {
  std::erase_if(axes, [&](const auto& entry) { return !has(names, entry.first); });
  return axes;
}

Names without(Names names, const Names& unwanted) {
  std::erase_if(names, [&](const std::string& name) { return has(unwanted, name); });
  return names;
}

Names in_order(Names axes) {
  static const Names order = {"workload", "input", "set",     "scale",  "runtime",
                              "policy",   "tune",  "trigger", "option", "threads"};
  std::ranges::sort(axes, {}, [](const std::string& axis) {
    return std::pair(std::ranges::find(order, family(axis)), axis);
  });
  return axes;
}

std::string label(const Axes& axes) {
  Names parts;
  for (const auto& [axis, value] : axes) parts.push_back(axis);
  parts = in_order(parts);
  for (std::string& part : parts) part = axis_label(part, axes.at(part));
  return absl::StrJoin(parts, ", ");
}

std::string value_label(const std::string& value) {
  std::string text = value;
  if (value.size() > 4 && std::ranges::all_of(value, absl::ascii_isdigit)) {
    for (std::size_t end = value.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  }
  return text;
}

std::optional<double> number_of(const std::string& value) {
  double number = 0;
  if (absl::SimpleAtod(value, &number)) {
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
  }
  const std::string lower = absl::AsciiStrToLower(value);
  if (absl::Duration time; lower.ends_with('s') && absl::ParseDuration(lower, &time)) {
    return absl::ToDoubleSeconds(time);
  }
  absl::string_view size = lower;
  if (!absl::ConsumeSuffix(&size, "ib")) absl::ConsumeSuffix(&size, "b");
  double unit = 1;
  for (const char* suffix : {"k", "m", "g", "t"}) {
    unit *= 1024;
    if (absl::ConsumeSuffix(&size, suffix) && absl::SimpleAtod(size, &number)) return number * unit;
  }
  return std::nullopt;
}

std::string spell(double number) {
  const bool whole = number == std::floor(number) && std::abs(number) < 1e18;
  return whole ? absl::StrFormat("%.0f", number) : absl::StrFormat("%.12g", number);
}

}  // namespace cli
