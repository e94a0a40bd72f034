// A program whose live heap is steady must not grow without bound.
#include <absl/strings/str_format.h>

#include <algorithm>

#include "experiments/cli/policies/checks/churn.h"
#include "experiments/cli/policies/checks/verdict.h"

namespace cli::checks {

std::string bounded_memory(const Terms& terms) {
  constexpr size_t live = 2 * mib;
  constexpr size_t step = 256 * kib;
  const size_t limit = terms.patience / 4;

  Churn churn(terms.seed);
  churn.keep(live);
  size_t peak = 0;
  for (size_t allocated = step; allocated <= terms.patience; allocated += step) {
    churn.allocate(step);
    const ftgc::Stats stats = ftgc::stats();
    peak = std::max(peak, stats.live_bytes + stats.external_bytes);
    if (peak <= limit) continue;
    fail(absl::StrFormat(
        "%s with %d MiB live, the heap passed %d MiB",
        stats.collections == 0 ? "the policy never collected:" : "garbage piled up:", live / mib,
        limit / mib));
  }
  return absl::StrFormat("at most %d MiB, with %d MiB live and %d MiB allocated",
                         (peak + mib - 1) / mib, live / mib, terms.patience / mib);
}

}  // namespace cli::checks
