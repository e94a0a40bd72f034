#include "bench/harness/pauses.h"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "bench/harness/statistics.h"

namespace bench {
namespace {

using namespace std::chrono_literals;
using Durations = std::vector<Clock::duration>;

// The timed periods end to end, and the pauses in them.
struct Timeline {
  void add(const Period& timed, std::span<const Pause> candidates) {
    for (const Pause& pause : candidates) {
      const auto place = [&](Clock::time_point time) {
        return total + (std::clamp(time, timed.begin, timed.end) - timed.begin);
      };
      const Interval part{place(pause.period.begin), place(pause.period.end)};
      lengths.push_back(part.end - part.begin);
      if (pause.young) young_lengths.push_back(lengths.back());
      if (pause.to_safepoint) to_safepoints.push_back(*pause.to_safepoint);
      if (pause.parallel) {
        divisible += pause.period.length();
        parallel += *pause.parallel;
      }
      if (!stopped.empty() && part.begin <= stopped.back().end) {
        stopped.back().end = std::max(stopped.back().end, part.end);
      } else {
        stopped.push_back(part);
      }
    }
    total += timed.length();
  }

  Clock::duration total{};
  std::vector<Interval> stopped;
  Durations lengths;
  Durations young_lengths;
  Durations to_safepoints;
  Clock::duration divisible{};  // the pauses whose parallel part is known
  Clock::duration parallel{};
};

Timeline lay_out(std::vector<Pause> pauses, std::span<const Period> timed) {
  const auto begin_of = [](const Pause& pause) { return pause.period.begin; };
  std::ranges::sort(pauses, {}, begin_of);
  Timeline timeline;
  auto first = pauses.begin();
  for (const Period& period : timed) {
    while (first != pauses.end() && first->period.end <= period.begin) ++first;
    timeline.add(period,
                 {first, std::ranges::lower_bound(first, pauses.end(), period.end, {}, begin_of)});
  }
  return timeline;
}

void add_percentiles(Numbers& figures, Durations samples,
                     std::initializer_list<std::pair<const char*, double>> percents) {
  if (samples.empty()) return;
  std::ranges::sort(samples);
  for (const auto& [name, percent] : percents) {
    figures[name] = microseconds(samples[nearest_rank(percent, samples.size()) - 1]);
  }
}

}  // namespace

PauseLog::PauseLog() : file_(fdopen(memfd_create("pauses", MFD_CLOEXEC), "a+"), std::fclose) {
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot open the pause log");
}

void PauseLog::add(const Pause& pause) noexcept {
  std::fwrite(&pause, sizeof pause, 1, file_.get());  // `read` reports a failure.
}

std::vector<Pause> PauseLog::read() const {
  std::FILE* const file = file_.get();
  std::vector<Pause> pauses;
  flockfile(file);
  const bool rewound = std::fseek(file, 0, SEEK_SET) == 0;
  for (Pause pause; std::fread(&pause, sizeof pause, 1, file) == 1;) pauses.push_back(pause);
  funlockfile(file);
  if (!rewound || std::ferror(file) != 0) throw std::runtime_error("the pause log is incomplete");
  return pauses;
}

Numbers pause_figures(std::vector<Pause> pauses, std::span<const Period> timed) {
  const Timeline timeline = lay_out(std::move(pauses), timed);
  Clock::duration stopped{};
  for (const Interval& interval : timeline.stopped) stopped += interval.end - interval.begin;

  Numbers figures = {{"pauses", static_cast<double>(timeline.lengths.size())},
                     {"young_pauses", static_cast<double>(timeline.young_lengths.size())},
                     {"pause_total_ms", milliseconds(stopped)}};
  add_percentiles(
      figures, timeline.lengths,
      {{"pause_p50_us", 50}, {"pause_p99_us", 99}, {"pause_p999_us", 99.9}, {"pause_max_us", 100}});
  add_percentiles(
      figures, timeline.young_lengths,
      {{"young_pause_p50_us", 50}, {"young_pause_p99_us", 99}, {"young_pause_max_us", 100}});
  add_percentiles(figures, timeline.to_safepoints,
                  {{"safepoint_p50_us", 50}, {"safepoint_max_us", 100}});
  for (const auto& [name, window] :
       {std::pair("mmu_1ms", 1ms), {"mmu_10ms", 10ms}, {"mmu_100ms", 100ms}}) {
    if (window > timeline.total) break;
    figures[name] = minimum_utilisation(timeline.stopped, timeline.total, window);
  }
  if (timeline.divisible > 0ns) {
    figures["serial_share"] = 1 - seconds(timeline.parallel) / seconds(timeline.divisible);
  }
  return figures;
}

}  // namespace bench
