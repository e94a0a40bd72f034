// Workloads the size of a small program, for every runtime that can run them.
#pragma once

#include "bench/harness/workload.h"

namespace bench {

template <Runtime R>
void add_larger(Suite& /*suite*/) {}

}  // namespace bench
