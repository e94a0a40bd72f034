// What a result records of the machine and the build: no host name, user, path or variable.
#pragma once

#include "experiments/cli/result/result.h"

namespace cli {

// Those that this process may use, within its affinity mask.
int usable_cores();

// All but the fingerprint of the build.
Session this_session();

}  // namespace cli
