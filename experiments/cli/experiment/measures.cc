#include "experiments/cli/experiment/measures.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

namespace cli {
namespace {

const std::vector<Measure>& common_measures() {
  using enum Measure::Rule;
  static const std::vector<Measure> measures = {
      {"ns_per_op", "nanoseconds per operation"},
      {"throughput", "million operations a second", per_microsecond, "ns_per_op"},
      {"operations", "operations"},
      {"wall_s", "wall time, s"},
      {"cpu_s", "CPU time, s"},
      {"peak_bytes", "peak memory, bytes"},
      {"peak_mib", "peak memory, MiB", in_mebibytes, "peak_bytes"},
      {"time_overhead", "time above policy none, %", percent_above_none, "ns_per_op"},
      {"cpu_overhead", "CPU time above policy none, %", percent_above_none, "cpu_s"},
      {"memory_overhead", "memory above policy none, %", percent_above_none, "peak_bytes"},
      {"pauses", "pauses"},
      {"pause_total_ms", "all pauses, ms"},
      {"pause_p50_us", "median pause, µs"},
      {"pause_p99_us", "99th percentile pause, µs"},
      {"pause_p999_us", "99.9th percentile pause, µs"},
      {"pause_max_us", "longest pause, µs"},
      {"young_pauses", "young pauses"},
      {"young_pause_p50_us", "median young pause, µs"},
      {"young_pause_p99_us", "99th percentile young pause, µs"},
      {"young_pause_max_us", "longest young pause, µs"},
      {"stall_p50_us", "median stall, µs"},
      {"stall_p99_us", "99th percentile stall, µs"},
      {"stall_p999_us", "99.9th percentile stall, µs"},
      {"stall_max_us", "longest stall, µs"},
      {"latency_p50_us", "median latency, µs"},
      {"latency_p99_us", "99th percentile latency, µs"},
      {"latency_p999_us", "99.9th percentile latency, µs"},
      {"latency_max_us", "longest latency, µs"},
      {"safepoint_p50_us", "median time to safepoint, µs"},
      {"safepoint_max_us", "longest time to safepoint, µs"},
      {"mmu_1ms", "least utilisation in 1 ms"},
      {"mmu_10ms", "least utilisation in 10 ms"},
      {"mmu_100ms", "least utilisation in 100 ms"},
      {"serial_share", "serial share of pauses"},
      {"shared_writes_per_op", "shared writes per operation"},
      {"lock_waits_per_op", "lock waits per operation"},
  };
  return measures;
}

}  // namespace

Names measures_with(const Names& figures) {
  Names names;
  for (const Measure& measure : common_measures()) names.push_back(measure.name);
  for (const std::string& figure : figures) {
    if (!has(names, figure)) names.push_back(figure);
  }
  return names;
}

Measure measure_named(const std::string& name) {
  const auto found = std::ranges::find(common_measures(), name, &Measure::name);
  if (found != common_measures().end()) return *found;
  return {name, absl::StrReplaceAll(name, {{"_", " "}})};
}

}  // namespace cli
