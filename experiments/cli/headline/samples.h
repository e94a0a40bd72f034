// Measurements, by what was measured and on which runtime.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace cli {

// A row of the report.
struct Case {
  std::string workload;
  std::size_t threads = 1;

  friend auto operator<=>(const Case&, const Case&) = default;
};

// Values by the names that bench::Trial gives them, such as "ns_per_op".
using Figures = std::map<std::string, double>;

class Samples {
 public:
  void add(const Case& row, const std::string& runtime, const Figures& figures);

  // In the order of their first samples.
  const std::vector<Case>& cases() const { return cases_; }

  std::optional<double> median(const Case& row, const std::string& runtime,
                               const std::string& figure) const;

 private:
  std::vector<Case> cases_;
  std::map<std::tuple<Case, std::string, std::string>, std::vector<double>> sorted_;
};

}  // namespace cli
