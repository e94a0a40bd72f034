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

  void run_round(std::size_t round, const std::vector<Comparison>& comparisons) {
    for (std::size_t done = 0; const Comparison& jobs : comparisons) {
      ++done;
      // The runtimes take turns at going first.
      for (std::size_t i = 0; i < jobs.size(); ++i) {
        const Job& job = jobs[(i + round) % jobs.size()];
        if (terminal_) {
          absl::FPrintF(stderr, "\r\033[K%3.0f s  round %d, %d of %d: %s ", seconds(), round + 1,
                        done, comparisons.size(), job.label);
        }
        attempt(job);
      }
      if (!terminal_) std::fputc('.', stderr);
    }
    absl::FPrintF(stderr, "%sround %d done after %.0f s\n", terminal_ ? "\r\033[K" : " ", round + 1,
                  seconds());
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

}  // namespace

std::vector<std::size_t> default_thread_counts() {
  std::vector<std::size_t> counts = {1, 2};
  while (counts.back() < cores()) counts.push_back(std::min(2 * counts.back(), cores()));
  return counts;
}

bool headline(const HeadlineOptions& options) {
  Runner runner;
  const std::vector<std::string> columns = runtimes();
  std::vector<Comparison> comparisons = suite_comparisons(columns, options.threads, options.scale);
  if (!options.snapshot.empty()) {
    comparisons.push_back(replay_comparison(options.snapshot, options.scale));
  }

  absl::FPrintF(stderr, "Measuring %d cases, for up to %d rounds or %.0f s\n", comparisons.size(),
                options.rounds, options.seconds);
  std::size_t rounds = 0;
  double longest_round = 0;
  do {
    const double start = runner.seconds();
    runner.run_round(rounds++, comparisons);
    longest_round = std::max(longest_round, runner.seconds() - start);
  } while (rounds < options.rounds && runner.seconds() + longest_round < options.seconds);

  absl::PrintF("\nMedians of %d fresh process%s for each cell, on %d core%s.\n", rounds,
               rounds == 1 ? "" : "es", cores(), cores() == 1 ? "" : "s");
  absl::PrintF("Less is better, so a ratio above 1 favours %s.\n", columns[0]);
  absl::PrintF("docs/benchmarks.md describes the workloads%s.\n",
               options.snapshot.empty() ? "" : "; the replay rows are the V8 heap snapshot");
  absl::PrintF("%s", report(runner.samples(), columns));
  for (const std::string& label : runner.failures()) absl::PrintF("FAILED: %s\n", label);
  return runner.failures().empty();
}

}  // namespace cli
