// What a result says of a measure at a point.
#pragma once

#include "experiments/cli/analysis/estimate.h"
#include "experiments/cli/experiment/measures.h"
#include "experiments/cli/experiment/select.h"
#include "experiments/cli/result/result.h"

namespace cli {

struct Reading {
  std::size_t point = 0;
  Estimate estimate;
};

class Values {
 public:
  // Two results that are set against each other need different seeds.
  Values(const Result& result, const std::string& measure, std::uint64_t seed = 0);

  const Measure& measure() const { return measure_; }
  std::optional<Estimate> at(std::size_t point) const;

  void put_best_first(std::vector<Reading>& readings) const;

  // The value at the point over that at the best of `others`, which is the reading's point.
  std::optional<Reading> against(std::size_t point, const Indices& others) const;

  // Whether a ratio shows, beyond noise, that its dividend is the better or the worse.
  bool is_gain(const Estimate& ratio) const;
  bool is_loss(const Estimate& ratio) const;

 private:
  std::optional<Estimate> reported(std::size_t point) const;

  const Points& points_;
  Measure measure_;
  std::uint64_t seed_;
  std::optional<Baselines> uncollected_;
};

// A view's measure; or, if it has `versus`, the ratio.
class ViewValues {
 public:
  ViewValues(const Result& result, const View& view);

  const Values& plain() const { return values_; }
  Indices baselines(std::size_t point) const { return baselines_.of(point); }
  std::optional<Estimate> at(std::size_t point) const;

  // Why the point has no value: it, or the one to divide it by, is missing or has failed.
  std::string absence(std::size_t point) const;

  // "ns per operation", or "ns per operation, against gil".
  std::string title() const;
  std::string versus_label() const;

  // "12.3", or "1.23×".
  std::string number(const Estimate& estimate) const;

 private:
  const Result& result_;
  const View& view_;
  Values values_;
  Baselines baselines_;
};

// "missing", "crashed", "not run" and so on.
std::string absence(const Result& result, std::size_t point);

// Whether it ran more threads than its machine had cores.
bool is_oversubscribed(const Result& result, const Point& point);

// Signs after a value, for what the report's notes explain.
inline constexpr const char* oversubscribed_sign = "†";
inline constexpr const char* failed_sign = "‡";
std::string signs(const Result& result, const Indices& points);

}  // namespace cli
