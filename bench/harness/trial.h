// One run of one workload: its parameters, its stopwatch and its checks.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "bench/harness/clock.h"
#include "bench/harness/runtime.h"

namespace bench {

// The untimed questions that a trial asks of a runtime. Null where it has no answer.
struct Probes {
  Pauses (*pauses)() = nullptr;
  std::size_t (*live_nodes)() = nullptr;
};

class Trial {
 public:
  Trial(std::size_t size, std::size_t threads, Probes probes, std::size_t elements = 0);

  std::size_t size() const { return size_; }
  std::size_t threads() const { return threads_; }
  std::size_t elements() const { return elements_; }

  // Times `work`, which does so many operations. Several calls add up.
  void time(std::size_t operations, const std::function<void()>& work);

  // The same, for work that knows better when it began and ended.
  void record(std::size_t operations, const std::function<Clock::duration()>& work);

  void report(const std::string& figure, double value) { figures_[figure] = value; }

  // These throw on a mismatch, so that a wrong result never yields a time.
  static void expect(const char* what, std::size_t actual, std::size_t expected);
  void expect_live_nodes(std::size_t expected) const;

  Clock::duration elapsed() const { return elapsed_; }
  const std::map<std::string, double>& figures() const { return figures_; }

 private:
  std::size_t size_;
  std::size_t threads_;
  std::size_t elements_;
  Probes probes_;
  std::size_t nodes_before_;
  std::size_t operations_ = 0;
  Clock::duration elapsed_{};
  std::map<std::string, double> figures_;
};

}  // namespace bench
