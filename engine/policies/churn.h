#pragma once

#include <algorithm>
#include <cstddef>

#include <ftgc/policy.h>

namespace ftgc {

// Old garbage in a heap that does not grow waits for no more than this many heaps' worth of young
// collections.
inline constexpr size_t max_churn = 16;

// `young_work` is the bytes that those have examined since the old heap last was.
inline bool has_churned(const Usage& usage, size_t young_work) {
  return young_work / max_churn >= std::max(usage.live_bytes, usage.min_growth);
}

}  // namespace ftgc
