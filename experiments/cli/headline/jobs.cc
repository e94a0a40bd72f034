#include "experiments/cli/headline/jobs.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "experiments/cli/replay/command.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

// A name in Google Benchmark's list reads WORKLOAD/threads:N/...
Case case_named(absl::string_view name) {
  const std::vector<absl::string_view> parts = absl::StrSplit(name, '/');
  return {std::string(parts.at(0)),
          std::stoul(std::string(absl::StripPrefix(parts.at(1), "threads:")))};
}

TimeLimit time_limit(const HeadlineOptions& options) {
  return std::chrono::duration<double>(options.timeout);
}

std::string run_benchmarks(const std::string& runtime, const HeadlineOptions& options,
                           std::vector<std::string> arguments, TimeLimit limit) {
  arguments.push_back("--suite=" + options.suite);
  arguments.push_back(absl::StrCat("--scale=", options.scale));
  return run_worker("bench-" + runtime, std::move(arguments), limit);
}

std::string list_benchmarks(const std::string& runtime, const HeadlineOptions& options) {
  std::vector<std::string> arguments = {"--benchmark_list_tests",
                                        "--threads=" + absl::StrJoin(options.threads, ",")};
  const std::vector<std::string> all = variants();
  if (!options.every_variant && std::find(all.begin() + 1, all.end(), runtime) != all.end()) {
    arguments.emplace_back("--skip-largest");
  }
  return run_benchmarks(runtime, options, std::move(arguments), std::nullopt);
}

Job benchmark_job(const Case& row, const std::string& runtime, const HeadlineOptions& options) {
  const auto run = [=](Samples& samples) {
    const std::string output =
        run_benchmarks(runtime, options,
                       {absl::StrCat("--benchmark_filter=^", row.workload, "/"),
                        absl::StrCat("--threads=", row.threads), "--benchmark_format=json"},
                       time_limit(options));
    const auto result = nlohmann::json::parse(output).at("benchmarks").at(0);
    Figures figures;
    for (const auto& [name, value] : result.items()) {
      if (value.is_number()) figures[name] = value;
    }
    samples.add(row, runtime, figures);
  };
  return {runtime, absl::StrCat(row.workload, "/threads:", row.threads, " on ", runtime), run};
}

Job replay_job(const ReplayOptions& options, TimeLimit limit) {
  const auto run = [=](Samples& samples) {
    const ReplayResult result = replay(options, limit);
    const auto add = [&](const char* step, double ns, double pause_ns) {
      samples.add({step}, options.variant,
                  {{"ns_per_op", ns / static_cast<double>(result.objects)},
                   {"longest_pause_ns", pause_ns},
                   {"peak_bytes", static_cast<double>(result.peak_bytes)}});
    };
    add("replay_live", result.live_collection_ns, result.live_pause_ns);
    add("replay_garbage", result.drop_ns + result.garbage_collection_ns, result.garbage_pause_ns);
  };
  return {options.variant, "replay on " + options.variant, run};
}

}  // namespace

std::vector<Comparison> suite_comparisons(const HeadlineOptions& options) {
  std::vector<Comparison> comparisons;
  std::map<Case, std::size_t> positions;
  for (const std::string& runtime : runtimes()) {
    const std::string list = list_benchmarks(runtime, options);
    for (const absl::string_view name : absl::StrSplit(list, '\n', absl::SkipEmpty())) {
      const auto [entry, is_new] = positions.emplace(case_named(name), comparisons.size());
      if (is_new) comparisons.emplace_back();
      comparisons[entry->second].push_back(benchmark_job(entry->first, runtime, options));
    }
  }
  return comparisons;
}

Comparison replay_comparison(const HeadlineOptions& options) {
  const std::string& snapshot = options.snapshot;
  // A small process's heap would fit in the cache. The first replay also tries the file out, before
  // any time is spent.
  constexpr double objects_wanted = 1e6;
  const std::size_t objects = replay({.file = snapshot}, time_limit(options)).objects;
  if (objects == 0) throw std::runtime_error(snapshot + ": the snapshot has no nodes");
  const std::size_t copies =
      std::max<std::size_t>(1, static_cast<std::size_t>(options.scale * objects_wanted) / objects);

  Comparison comparison;
  for (const std::string& variant : variants()) {
    comparison.push_back(replay_job({snapshot, variant, copies}, time_limit(options)));
  }
  return comparison;
}

}  // namespace cli
