// Puts the machine's memory in the same state before each measurement.
#pragma once

#include "experiments/cli/experiment/point.h"

namespace cli {

// A virtual machine may hand memory that has been free for a few seconds back to its host, and the
// next touch of it then costs several times as much. Unless the pages that a worker will get have
// just been used, its time depends on how large the process before it was.
void warm_memory_for(const Point& point);

}  // namespace cli
