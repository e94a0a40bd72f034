#pragma once

#include <ftgc/record.h>

#include "base/settings.h"

// A collection as the `log` and `trace` options show it.
namespace ftgc::detail {

// A phase can come up several times, and the record has only their sum.
struct PhaseSpan {
  Label name;
  Clock::time_point began;
  Clock::time_point ended;
};
using PhaseSpans = Few<PhaseSpan, 48>;

// From the collecting thread, outside any pause.
void report_collection(const Collection& collection, const PhaseSpans& phases) noexcept;

}  // namespace ftgc::detail
