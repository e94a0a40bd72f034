#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace ftgc::incremental {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// The time that one slice may take. Work is counted in visits to an object.
class Budget {
 public:
  Budget(Clock::time_point deadline, size_t quota)
      : deadline_(deadline), next_reading_(std::max(quota, work_between_readings)) {}

  void spend(size_t objects, size_t edges = 0) { work_ += objects + edges / 4; }
  size_t work() const { return work_; }

  // False until the quota is met, and some work done in any case.
  bool exhausted() {
    if (work_ >= next_reading_) {
      next_reading_ = work_ + work_between_readings;
      exhausted_ = Clock::now() >= deadline_;
    }
    return exhausted_;
  }

 private:
  static constexpr size_t work_between_readings = 256;

  Clock::time_point deadline_;
  size_t next_reading_;
  size_t work_ = 0;
  bool exhausted_ = false;
};

// How much to hand to the exact check, which cannot stop midway. It learns from how long that took,
// and shrinks faster than it grows.
class Portion {
 public:
  Portion(size_t least, size_t first, size_t most) : least_(least), size_(first), most_(most) {}

  size_t size() const { return size_; }

  void learn(size_t given, Seconds took, Seconds goal) {
    const auto size = static_cast<double>(size_);
    if (took < goal && given < size_ / 2) return;  // it says little about a full one
    const double fitting = static_cast<double>(given) * (goal / std::max(took, Seconds(1e-9)));
    size_ =
        std::clamp(static_cast<size_t>(std::clamp(fitting, size / 2, size * 1.125)), least_, most_);
  }

 private:
  size_t least_;
  size_t size_;
  size_t most_;
};

}  // namespace ftgc::incremental
