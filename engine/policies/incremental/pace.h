#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace ftgc::incremental {

// Spreads the work of a cycle over an allowance of pressure: allocation that young collections have
// not taken back.
class Pace {
 public:
  Pace(size_t live_bytes, double allowance)
      : expected_work_(static_cast<double>(live_bytes) * work_per_byte), allowance_(allowance) {}

  // One huge allocation counts as no more than a step, or it would force a huge pause.
  void allocated(uint64_t bytes) {
    const double step = std::min(static_cast<double>(bytes), allowance_ / 16);
    pressure_ += step;
    least_pressure_ += step / 16;  // so that the cycle ends even if all new objects die young
  }

  void freed_young(size_t bytes) {
    pressure_ = std::max(least_pressure_, pressure_ - static_cast<double>(bytes));
  }

  void worked(size_t work) { work_ += static_cast<double>(work); }

  bool behind() const { return work_ * allowance_ <= expected_work_ * pressure_; }
  bool far_behind() const {
    return work_ * allowance_ <= expected_work_ * (pressure_ - allowance_ / 4);
  }

  // What the next slice must do however long that takes, so that a slow machine keeps the bound.
  size_t quota() const {
    return static_cast<size_t>(
        std::max(expected_work_ * (pressure_ / allowance_ - 0.5) - work_, 0.0));
  }

  // Memory comes before the target: beyond the allowance, slices double with each further quarter.
  double stretch() const {
    return std::exp2(std::clamp(4 * (pressure_ / allowance_ - 1), 0.0, 16.0));
  }

 private:
  static constexpr double work_per_byte =
      5.0 / 16;  // for the smallest objects, a third of them garbage

  double expected_work_;
  double allowance_;
  double pressure_ = 0;
  double least_pressure_ = 0;
  double work_ = 0;
};

}  // namespace ftgc::incremental
