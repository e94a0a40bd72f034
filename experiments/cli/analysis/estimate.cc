#include "experiments/cli/analysis/estimate.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <span>

#include "experiments/cli/table.h"

namespace cli {
namespace {

constexpr std::size_t resamplings = 2000;

double ranked(std::span<double> values, std::size_t rank) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(values, place);
  return *place;
}

double middle_of(std::span<double> values) {
  const double upper = ranked(values, values.size() / 2);
  return values.size() % 2 == 1 ? upper : (ranked(values, values.size() / 2 - 1) + upper) / 2;
}

}  // namespace

double median(std::vector<double> samples) { return middle_of(samples); }

Estimate::Estimate(const std::vector<double>& samples, std::uint64_t seed)
    : value_(median(samples)), samples_(samples.size()), replicates_(resamplings) {
  // The standard fixes this generator's output but no distribution's, and a report must come out
  // the same everywhere.
  std::mt19937_64 random(seed);
  std::vector<double> drawn(samples.size());
  for (double& replicate : replicates_) {
    for (double& value : drawn) value = samples[random() % samples.size()];
    replicate = middle_of(drawn);
  }
}

Interval Estimate::interval(double confidence) const {
  std::vector<double> values = replicates_;
  const auto tail = static_cast<std::size_t>((1 - confidence) / 2 * resamplings);
  return {ranked(values, tail), ranked(values, resamplings - 1 - tail)};
}

Estimate Estimate::transformed(const std::function<double(double)>& function) const {
  Estimate result = *this;
  result.value_ = function(value_);
  for (double& replicate : result.replicates_) replicate = function(replicate);
  return result;
}

Estimate Estimate::combined(const Estimate& other, double (*function)(double, double)) const {
  Estimate result = *this;
  result.value_ = function(value_, other.value_);
  result.samples_ = std::min(samples_, other.samples_);
  std::ranges::transform(replicates_, other.replicates_, result.replicates_.begin(), function);
  return result;
}

Estimate Estimate::operator/(const Estimate& divisor) const {
  return combined(divisor, [](double a, double b) { return a == b ? 1 : a / b; });
}

Estimate Estimate::operator-(const Estimate& other) const {
  return combined(other, [](double a, double b) { return a == b ? 0 : a - b; });
}

Estimate Estimate::operator*(const Estimate& other) const {
  return combined(other, [](double a, double b) { return a == 0 || b == 0 ? 0 : a * b; });
}

Estimate geometric_mean(const std::vector<Estimate>& ratios) {
  const auto root = [&](double ratio) {
    return std::pow(ratio, 1 / static_cast<double>(ratios.size()));
  };
  Estimate mean = ratios.at(0).transformed(root);
  for (const Estimate& ratio : std::span(ratios).subspan(1)) mean = mean * ratio.transformed(root);
  return mean;
}

std::string interval_text(const Estimate& estimate) {
  if (!estimate.has_interval()) return "";
  const Interval interval = estimate.interval();
  return figure(interval.low) + " to " + figure(interval.high);
}

}  // namespace cli
