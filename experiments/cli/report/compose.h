// The parts of a result's report.
#pragma once

#include "experiments/cli/report/document.h"
#include "experiments/cli/result/result.h"

namespace cli {

// What a reader must know before trusting the numbers, if anything.
Document warnings(const Result& result);

// The title, the question, the method and the warnings.
Document opening(const Result& result);

// The sections of the experiment, each with its question, method, answers, figures and tables.
Document findings(const Result& result);

// The measurements that went wrong, if any did.
Document failures(const Result& result);

// The machine, the build, the runtimes, the workloads, and how to read the numbers.
Document setting(const Result& result);

// One line for each different machine and build.
Names machines(const Result& result);

}  // namespace cli
