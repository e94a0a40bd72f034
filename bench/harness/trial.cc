#include "bench/harness/trial.h"

#include <absl/strings/str_cat.h>

#include <stdexcept>

#include "bench/harness/memory.h"

namespace bench {

Trial::Trial(std::size_t size, std::size_t threads, Probes probes, std::size_t elements)
    : size_(size),
      threads_(threads),
      elements_(elements),
      probes_(probes),
      nodes_before_(probes.live_nodes ? probes.live_nodes() : 0) {}

void Trial::time(std::size_t operations, const std::function<void()>& work) {
  record(operations, [&] { return time_of(work); });
}

void Trial::record(std::size_t operations, const std::function<Clock::duration()>& work) {
  const auto pauses = [&] { return probes_.pauses ? probes_.pauses() : Pauses{}; };

  const Pauses before = pauses();
  elapsed_ += work();
  const Pauses after = pauses();
  operations_ += operations;

  report("ns_per_op", nanoseconds(elapsed_) / static_cast<double>(operations_));
  report("peak_bytes", static_cast<double>(peak_resident_bytes()));
  if (after.count > before.count) {
    figures_["pauses"] += static_cast<double>(after.count - before.count);
    figures_["total_pause_ns"] += nanoseconds(after.total - before.total);
    report("longest_pause_ns", nanoseconds(after.longest));
  }
}

void Trial::expect(const char* what, std::size_t actual, std::size_t expected) {
  if (actual != expected) {
    throw std::logic_error(absl::StrCat(what, ": expected ", expected, ", found ", actual));
  }
}

void Trial::expect_live_nodes(std::size_t expected) const {
  if (probes_.live_nodes) expect("live nodes", probes_.live_nodes() - nodes_before_, expected);
}

}  // namespace bench
