// A program whose live heap is steady must not grow without bound.
#include <absl/strings/str_format.h>

#include <algorithm>
#include <atomic>

#include "experiments/cli/policies/checks/churn.h"
#include "experiments/cli/policies/checks/verdict.h"

namespace cli::checks {
namespace {

std::string watch_peak(const Terms& terms, size_t threads) {
  constexpr size_t live = 2 * mib;
  constexpr size_t step = 256 * kib;
  const size_t limit = terms.patience / 4;

  std::atomic<size_t> allocated = 0;
  std::vector<size_t> peaks(threads);
  on_threads(threads, [&](size_t thread) {
    Churn churn(terms.seed, thread);
    churn.keep(live / threads);
    while ((allocated += step) <= terms.patience) {
      churn.allocate(step);
      const ftgc::Stats stats = ftgc::stats();
      peaks[thread] = std::max(peaks[thread], stats.live_bytes + stats.external_bytes);
      if (peaks[thread] <= limit) continue;
      fail(absl::StrFormat(
          "%s: with %d MiB live, the heap passed %d MiB",
          stats.collections == 0 ? "the policy never collected" : "garbage piled up", live / mib,
          limit / mib));
    }
  });
  return absl::StrFormat("at most %d MiB, with %d MiB live and %d MiB allocated",
                         (std::ranges::max(peaks) + mib - 1) / mib, live / mib,
                         terms.patience / mib);
}

}  // namespace

std::string bounded_memory(const Terms& terms) { return watch_peak(terms, 1); }
std::string thread_memory(const Terms& terms) { return watch_peak(terms, many_threads); }

}  // namespace cli::checks
