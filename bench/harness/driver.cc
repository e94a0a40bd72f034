#include "bench/harness/driver.h"

#include <absl/strings/str_cat.h>
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <iostream>
#include <iterator>

namespace bench {
namespace {

constexpr std::size_t smallest_size = 128;

bool runs_on(Threads kind, std::size_t threads) {
  switch (kind) {
    case Threads::one: return threads == 1;
    case Threads::pairs: return threads % 2 == 0;
    case Threads::any: break;
  }
  return true;
}

// Gives whether the workload's checks passed.
bool measure(benchmark::State& state, const Workload& workload, Trial trial) {
  while (state.KeepRunning()) {
    try {
      workload.body(trial);
    } catch (const std::exception& error) {
      // Also here, because a program may be reading standard output.
      std::cerr << workload.name << ": " << error.what() << '\n';
      state.SkipWithError(error.what());
      return false;
    }
    state.SetIterationTime(std::chrono::duration<double>(trial.elapsed()).count());
  }
  for (const auto& [figure, value] : trial.figures()) state.counters[figure] = value;
  return true;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size());
  for (std::string& string : strings) pointers.push_back(string.data());
  return pointers;
}

std::string abbreviate(std::size_t number) {
  if (number % 1'000'000 == 0) return absl::StrCat(number / 1'000'000, "m");
  if (number % 1'000 == 0) return absl::StrCat(number / 1'000, "k");
  return absl::StrCat(number);
}

// From the suite named `wanted`, or from all if that is empty, those of at most `largest` elements.
std::vector<Workload> choose(const std::vector<Suite>& suites, std::string_view wanted,
                             double largest) {
  std::vector<Workload> chosen;
  for (const Suite& suite : suites) {
    if (!wanted.empty() && suite.name != wanted) continue;
    std::ranges::copy_if(suite.workloads, std::back_inserter(chosen),
                         [&](const Workload& workload) {
                           return static_cast<double>(workload.elements) <= largest;
                         });
  }
  return chosen;
}

}  // namespace

void Suite::add_sizes(const Workload& workload, std::initializer_list<std::size_t> sizes) {
  for (const std::size_t elements : sizes) {
    Workload& sized = workloads.emplace_back(workload);
    absl::StrAppend(&sized.name, "_", abbreviate(elements));
    sized.elements = elements;
  }
}

int drive(std::string_view runtime, Probes probes, const std::vector<Suite>& suites,
          std::vector<std::string> arguments) {
  std::vector<std::size_t> thread_counts = {1, 2};
  double scale = 1;
  std::string suite;
  bool skip_largest = false;
  CLI::App app("The ftgc benchmark suite on " + std::string(runtime));
  app.add_option("--threads", thread_counts, "Thread counts, with commas between")
      ->delimiter(',')
      ->check(CLI::Range(1, 1024))
      ->capture_default_str();
  app.add_option("--scale", scale, "Multiplies every workload's size")
      ->check(CLI::Range(1e-6, 1e3))
      ->capture_default_str();
  app.add_option("--suite", suite, "Only the workloads of this suite")
      ->check(CLI::IsMember({"headline", "containers"}));
  app.add_flag("--skip-largest", skip_largest, "Leave out the containers of ten million");
  app.footer(
      "Google Benchmark's flags apply too, such as --benchmark_list_tests,\n"
      "--benchmark_filter=REGEX and --benchmark_format=json.");
  app.allow_extras();
  CLI11_PARSE(app, static_cast<int>(arguments.size()), pointers_to(arguments).data());

  std::vector<std::string> remaining = app.remaining();
  remaining.insert(remaining.begin(), arguments.front());
  std::vector<char*> argv = pointers_to(remaining);
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data());
  if (benchmark::ReportUnrecognizedArguments(argc, argv.data())) return 2;
  benchmark::AddCustomContext("runtime", std::string(runtime));

  const double largest =
      skip_largest ? std::min(scale * most_elements, most_elements - 1.0) : scale * most_elements;
  const std::vector<Workload> workloads = choose(suites, suite, largest);
  if (workloads.empty()) return 0;  // This runtime takes no part in that suite.

  bool passed = true;
  for (const Workload& workload : workloads) {
    const std::size_t size = std::max(
        smallest_size, static_cast<std::size_t>(scale * static_cast<double>(workload.size)));
    for (const std::size_t threads : thread_counts) {
      if (!runs_on(workload.threads, threads)) continue;
      const auto run = [&, size, threads](benchmark::State& state) {
        passed &= measure(state, workload, Trial(size, threads, probes, workload.elements));
      };
      // One iteration of a fixed size: every runtime does the same work, so memory compares too.
      const std::string name = absl::StrCat(workload.name, "/threads:", threads);
      benchmark::RegisterBenchmark(name.c_str(), run)
          ->Iterations(1)
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return passed && matched > 0 ? 0 : 1;
}

}  // namespace bench
