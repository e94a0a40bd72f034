// The workloads that use ftgc's own interface, and so run on no peer.
#pragma once

#include "bench/harness/driver.h"

namespace bench {

void add_features(Suite& suite);

}  // namespace bench
