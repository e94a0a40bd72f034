// Medians, and whatever is computed from them, with bootstrap confidence intervals.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace cli {

double median(std::vector<double> samples);

struct Interval {
  double low = 0;
  double high = 0;
};

// A value, and what it came to in each resampling of the measurements. Arithmetic is done on all
// of them, which gives a ratio its interval in the same way as a median.
class Estimate {
 public:
  static constexpr std::size_t fewest_samples = 3;  // for an interval

  // The median. Estimates of different measurements need different seeds.
  Estimate(const std::vector<double>& samples, std::uint64_t seed);

  double value() const { return value_; }
  std::size_t samples() const { return samples_; }
  bool has_interval() const { return samples_ >= fewest_samples; }
  Interval interval(double confidence = 0.95) const;

  // Whether the whole interval is. With no interval, neither holds.
  bool is_above(double limit) const { return has_interval() && interval().low > limit; }
  bool is_below(double limit) const { return has_interval() && interval().high < limit; }

  Estimate transformed(const std::function<double(double)>& function) const;

  // Zero over zero is 1: the two are level.
  Estimate operator/(const Estimate& divisor) const;
  Estimate operator-(const Estimate& other) const;
  Estimate operator*(const Estimate& other) const;

 private:
  Estimate combined(const Estimate& other, double (*function)(double, double)) const;

  double value_;
  std::size_t samples_;
  std::vector<double> replicates_;
};

Estimate geometric_mean(const std::vector<Estimate>& ratios);

// "1.10 to 1.31"; or empty, if it has no interval.
std::string interval_text(const Estimate& estimate);

}  // namespace cli
