#include "bench/harness/trial.h"

#include <absl/strings/str_cat.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "bench/harness/memory.h"
#include "bench/harness/pauses.h"

namespace bench {
namespace {

void add_percentiles(Numbers& figures, const std::string& name, const Histogram& durations) {
  if (durations.count() == 0) return;
  figures[name + "_p50_us"] = microseconds(durations.percentile(50));
  figures[name + "_p99_us"] = microseconds(durations.percentile(99));
  figures[name + "_p999_us"] = microseconds(durations.percentile(99.9));
  figures[name + "_max_us"] = microseconds(durations.longest());
}

}  // namespace

Trial::Trial(Setting setting, Probes probes)
    : setting_(std::move(setting)),
      probes_(probes),
      objects_before_(probes.live_objects ? probes.live_objects() : 0) {}

double Trial::real(std::string_view parameter) const {
  const auto found = setting_.arguments.find(parameter);
  if (found == setting_.arguments.end()) {
    throw std::logic_error("the parameter " + std::string(parameter) + " is not declared");
  }
  return found->second;
}

std::size_t Trial::whole(std::string_view parameter) const {
  return static_cast<std::size_t>(real(parameter));
}

void Trial::time(std::size_t operations, const std::function<void()>& work) {
  record(operations, [&] { return period_of(work); });
}

void Trial::record(std::size_t operations, const std::function<Period()>& work) {
  const auto contention = [&] { return probes_.contention ? probes_.contention() : Contention{}; };

  const Contention before = contention();
  const std::chrono::nanoseconds processor_before = processor_time();
  const Period period = work();
  processor_time_ += processor_time() - processor_before;
  const Contention after = contention();

  contention_.shared_writes += after.shared_writes - before.shared_writes;
  contention_.lock_waits += after.lock_waits - before.lock_waits;
  operations_ += operations;
  timed_.push_back(period);
  peak_bytes_ = peak_resident_bytes();
}

void Trial::report(const std::string& figure, double value) {
  if (!std::isfinite(value)) throw std::logic_error(absl::StrCat(figure, " came to ", value));
  reported_[figure] = value;
}

void Trial::expect(const char* what, std::size_t actual, std::size_t expected) {
  if (actual != expected) {
    throw std::logic_error(absl::StrCat(what, ": expected ", expected, ", found ", actual));
  }
}

void Trial::expect(const char* what, bool holds) {
  if (!holds) throw std::logic_error(absl::StrCat("it is not true that ", what));
}

void Trial::expect_live_objects(std::size_t expected) const {
  if (!probes_.live_objects) return;
  expect("live objects", probes_.live_objects() - objects_before_, expected);
}

Numbers Trial::figures() const {
  if (operations_ == 0) throw std::logic_error("no operation was timed");
  const auto operations = static_cast<double>(operations_);
  Clock::duration elapsed{};
  for (const Period& period : timed_) elapsed += period.length();

  Numbers figures = reported_;
  figures.insert({{"operations", operations},
                  {"ns_per_op", nanoseconds(elapsed) / operations},
                  {"wall_s", seconds(elapsed)},
                  {"cpu_s", seconds(processor_time_)},
                  {"peak_bytes", static_cast<double>(peak_bytes_)}});
  add_percentiles(figures, "latency", latencies_);
  add_percentiles(figures, "stall", stalls_);
  if (probes_.pauses) figures.merge(pause_figures(probes_.pauses->read(), timed_));
  if (probes_.contention) {
    figures["shared_writes_per_op"] = static_cast<double>(contention_.shared_writes) / operations;
    figures["lock_waits_per_op"] = static_cast<double>(contention_.lock_waits) / operations;
  }
  return figures;
}

}  // namespace bench
