#include "bench/harness/parameter.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

const Parameter& named(std::span<const Parameter> parameters, const std::string& name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found != parameters.end()) return *found;
  const std::string names = absl::StrJoin(
      parameters, ", ", [](std::string* out, const Parameter& each) { out->append(each.name); });
  throw std::invalid_argument(absl::StrFormat("there is no parameter '%s'; the workload has: %s",
                                              name, names.empty() ? "none" : names));
}

double parse(const Parameter& parameter, const std::string& text) {
  const bool whole = parameter.kind != Parameter::Kind::real;
  double value = 0;
  if (absl::SimpleAtod(text, &value) && value >= parameter.least && value <= parameter.most &&
      (!whole || value == std::trunc(value))) {
    return value;
  }
  throw std::invalid_argument(absl::StrFormat("%s must be a %s from %.15g to %.15g, not '%s'",
                                              parameter.name, whole ? "whole number" : "number",
                                              parameter.least, parameter.most, text));
}

double scaled(const Parameter& parameter, double scale) {
  const double value = parameter.standard;
  if (!parameter.scales()) return value;
  const double exact =
      parameter.kind == Parameter::Kind::size ? value * scale : value + std::log2(scale);
  return std::clamp(std::round(exact), parameter.least, parameter.most);
}

}  // namespace

Numbers choose_arguments(std::span<const Parameter> parameters,
                         std::span<const std::string> assignments, double scale) {
  Numbers arguments;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw std::invalid_argument("--set takes NAME=VALUE, not '" + assignment + "'");
    }
    const std::string name = assignment.substr(0, equals);
    const double value = parse(named(parameters, name), assignment.substr(equals + 1));
    if (!arguments.emplace(name, value).second) throw std::invalid_argument(name + " is set twice");
  }
  for (const Parameter& parameter : parameters) {
    arguments.emplace(parameter.name, scaled(parameter, scale));  // unless it was given
  }
  return arguments;
}

}  // namespace bench
