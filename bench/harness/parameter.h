// The numbers that size and shape a workload.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace bench {

struct Parameter {
  enum class Kind {
    real,
    whole,
    size,   // whole, with a default that --scale multiplies
    depth,  // whole, and one more for each doubling of --scale
  };

  bool scales() const { return kind == Kind::size || kind == Kind::depth; }

  Kind kind;
  std::string_view name;
  double standard;
  double least;
  double most;
  std::string_view about;
};

// Each takes the name, the default, the least and the most, and what it means.
template <Parameter::Kind kind>
Parameter parameter(std::string_view name, double standard, double least, double most,
                    std::string_view about) {
  return {kind, name, standard, least, most, about};
}
inline constexpr auto real_parameter = parameter<Parameter::Kind::real>;
inline constexpr auto whole_parameter = parameter<Parameter::Kind::whole>;
inline constexpr auto size_parameter = parameter<Parameter::Kind::size>;
inline constexpr auto depth_parameter = parameter<Parameter::Kind::depth>;

// Values by name: a workload's arguments, or the figures of a measurement.
using Numbers = std::map<std::string, double, std::less<>>;

// The `assignments`, of the form NAME=VALUE, and for the rest the defaults, scaled within their
// ranges. Throws std::invalid_argument.
Numbers choose_arguments(std::span<const Parameter> parameters,
                         std::span<const std::string> assignments, double scale);

}  // namespace bench
