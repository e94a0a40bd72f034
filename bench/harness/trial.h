// One run of one workload: its arguments, its stopwatch and its checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/harness/clock.h"
#include "bench/harness/histogram.h"
#include "bench/harness/parameter.h"
#include "bench/harness/random.h"

namespace bench {

class PauseLog;

// Totals since the process began.
struct Contention {
  std::size_t shared_writes = 0;
  std::size_t lock_waits = 0;
};

// The untimed questions that a trial asks of a runtime. Null where it has no answer.
struct Probes {
  const PauseLog* pauses = nullptr;
  std::size_t (*live_objects)() = nullptr;
  Contention (*contention)() = nullptr;
};

struct Setting {
  Numbers arguments = {};
  std::size_t threads = 1;
  std::uint64_t seed = 1;
  std::string input = {};
};

// A copy measures by itself, so it serves for a rehearsal.
class Trial {
 public:
  Trial(Setting setting, Probes probes);

  // The value of a parameter. The look-up is slow, so keep it out of timed loops.
  double real(std::string_view parameter) const;
  std::size_t whole(std::string_view parameter) const;

  std::size_t threads() const { return setting_.threads; }
  const std::string& input() const { return setting_.input; }
  Random random(std::uint64_t stream = 0) const { return {setting_.seed, stream}; }

  // Times `work`, which does so many operations. Several calls add up.
  void time(std::size_t operations, const std::function<void()>& work);

  // The same, for work that knows better when it began and ended.
  void record(std::size_t operations, const std::function<Period()>& work);

  // A figure that the workload lists in its description.
  void report(const std::string& figure, double value);

  // What the workload's own clock saw: the time that each request took, or the steps of work
  // that were held up (see Laps). Calls add up, but only one thread may make them at a time.
  void add_latencies(const Histogram& durations) { latencies_.merge(durations); }
  void add_stalls(const Histogram& durations) { stalls_.merge(durations); }

  // These throw on a mismatch, so that a wrong result never yields a time.
  static void expect(const char* what, std::size_t actual, std::size_t expected);
  static void expect(const char* what, bool holds);

  // Counts from the start of the trial. It checks nothing on a runtime that is not Enumerating.
  void expect_live_objects(std::size_t expected) const;

  const Numbers& reported() const { return reported_; }
  Numbers figures() const;

 private:
  Setting setting_;
  Probes probes_;
  std::size_t objects_before_;
  std::size_t operations_ = 0;
  std::vector<Period> timed_;
  std::chrono::nanoseconds processor_time_{};
  Contention contention_;
  std::size_t peak_bytes_ = 0;
  Histogram latencies_;
  Histogram stalls_;
  Numbers reported_;
};

}  // namespace bench
