#include "experiments/cli/headline/command.h"

#include <absl/strings/str_format.h>
#include <oneapi/tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <set>

#include "experiments/cli/headline/jobs.h"
#include "experiments/cli/headline/report.h"
#include "experiments/cli/workers.h"

namespace cli {
namespace {

std::size_t cores() { return static_cast<std::size_t>(tbb::info::default_concurrency()); }

class Runner {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  const Samples& samples() const { return samples_; }
  const std::set<std::string>& failures() const { return failures_; }

  // The first round removes the comparisons that took over `once_over` seconds. Gives the time that
  // the rest took.
  double run_round(std::size_t round, std::vector<Comparison>& comparisons, double once_over) {
    std::vector<Comparison> kept;
    double kept_seconds = 0;
    for (std::size_t done = 0; const Comparison& jobs : comparisons) {
      ++done;
      const double start = seconds();
      // The runtimes take turns at going first.
      for (std::size_t i = 0; i < jobs.size(); ++i) {
        const Job& job = jobs[(i + round) % jobs.size()];
        if (terminal_) {
          absl::FPrintF(stderr, "\r\033[K%3.0f s  round %d, %d of %d: %s ", seconds(), round + 1,
                        done, comparisons.size(), job.label);
        }
        attempt(job);
      }
      if (const double taken = seconds() - start; taken <= once_over || round > 0) {
        kept.push_back(jobs);
        kept_seconds += taken;
      }
      if (!terminal_) std::fputc('.', stderr);
    }
    absl::FPrintF(stderr, "%sround %d done after %.0f s\n", terminal_ ? "\r\033[K" : " ", round + 1,
                  seconds());
    comparisons = std::move(kept);
    return kept_seconds;
  }

 private:
  void attempt(const Job& job) {
    if (failures_.contains(job.label)) return;
    try {
      job.run(samples_);
    } catch (const std::exception& error) {
      absl::FPrintF(stderr, "\nftgc: %s: %s\n", job.label, error.what());
      failures_.insert(job.label);
    }
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  Samples samples_;
  std::set<std::string> failures_;
};

// The runtimes that have anything to do.
std::vector<std::string> columns_for(const std::vector<Comparison>& comparisons) {
  std::set<std::string> busy;
  for (const Comparison& jobs : comparisons) {
    for (const Job& job : jobs) busy.insert(job.runtime);
  }
  std::vector<std::string> columns = runtimes();
  std::erase_if(columns, [&](const std::string& runtime) { return !busy.contains(runtime); });
  return columns;
}

}  // namespace

std::vector<std::size_t> default_thread_counts() {
  std::vector<std::size_t> counts = {1, 2};
  while (counts.back() < cores()) counts.push_back(std::min(2 * counts.back(), cores()));
  return counts;
}

bool headline(const HeadlineOptions& options) {
  Runner runner;
  std::vector<Comparison> comparisons = suite_comparisons(options);
  if (!options.snapshot.empty()) comparisons.push_back(replay_comparison(options));
  const std::vector<std::string> columns = columns_for(comparisons);
  const std::size_t cases = comparisons.size();

  absl::FPrintF(stderr, "Measuring %d cases, for up to %d rounds or %.0f s\n", cases,
                options.rounds, options.seconds);
  std::size_t rounds = 0;
  double longest_round = 0;
  do {
    longest_round =
        std::max(longest_round, runner.run_round(rounds++, comparisons, options.once_over));
  } while (!comparisons.empty() && rounds < options.rounds &&
           runner.seconds() + longest_round < options.seconds);

  absl::PrintF("\nMedians of %d fresh process%s for each cell, on %d core%s.\n", rounds,
               rounds == 1 ? "" : "es", cores(), cores() == 1 ? "" : "s");
  if (rounds > 1 && comparisons.size() < cases) {
    absl::PrintF("The %d rows that took over %g s were measured only once.\n",
                 cases - comparisons.size(), options.once_over);
  }
  absl::PrintF("Less is better, so a ratio above 1 favours %s.\n", columns[0]);
  absl::PrintF("docs/benchmarks.md describes the workloads%s.\n",
               options.snapshot.empty() ? "" : "; the replay rows are the V8 heap snapshot");
  absl::PrintF("%s", report(runner.samples(), columns));
  for (const std::string& label : runner.failures()) absl::PrintF("FAILED: %s\n", label);
  return runner.failures().empty();
}

}  // namespace cli
