#include "bench/harness/statistics.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace bench {

using std::chrono::nanoseconds;

std::size_t nearest_rank(double percent, std::size_t samples) {
  // In whole numbers, because in floating point 99.9% of 1,000 comes to more than 999.
  constexpr std::size_t million = 1'000'000;
  const auto millionths = static_cast<std::size_t>(std::lround(percent * million / 100));
  return std::max<std::size_t>(1, (samples * millionths + million - 1) / million);
}

double minimum_utilisation(std::span<const Interval> pauses, nanoseconds total,
                           nanoseconds window) {
  std::vector<nanoseconds> sums(1);
  for (const Interval& pause : pauses) sums.push_back(sums.back() + pause.end - pause.begin);

  const auto paused_before = [&](nanoseconds time) {
    const auto begun = static_cast<std::size_t>(
        std::ranges::lower_bound(pauses, time, {}, &Interval::begin) - pauses.begin());
    return begun == 0 ? nanoseconds() : sums[begun] - std::max(pauses[begun - 1].end - time, {});
  };

  // A window loses no paused time by sliding back to the start of the pause that it begins in, or
  // else forward to the next, as far as the timeline allows. So only those places need a look.
  nanoseconds worst{};
  for (const Interval& pause : pauses) {
    const nanoseconds begin = std::min(pause.begin, total - window);
    worst = std::max(worst, paused_before(begin + window) - paused_before(begin));
  }
  return 1 - static_cast<double>(worst.count()) / static_cast<double>(window.count());
}

}  // namespace bench
