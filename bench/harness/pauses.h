// The pauses that a runtime reports, and the figures that follow from them.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bench/harness/clock.h"
#include "bench/harness/parameter.h"

namespace bench {

struct Pause {
  Period period;  // from the request to stop until the threads are let go
  std::optional<Clock::duration> to_safepoint = {};
  std::optional<Clock::duration> parallel = {};  // the part that several threads could share
  bool young = false;                            // only objects new since the last were examined
};

// It lies in an unmapped file, so however long it grows, it adds nothing to resident memory.
class PauseLog {
 public:
  PauseLog();

  // On any thread, but not while others are suspended by a signal: one may hold the stream's lock.
  void add(const Pause& pause) noexcept;

  std::vector<Pause> read() const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

// The figures for what falls within the `timed` periods, which are in order, and are joined end to
// end. A figure that is undefined, such as the median of no pauses, is left out.
Numbers pause_figures(std::vector<Pause> pauses, std::span<const Period> timed);

}  // namespace bench
