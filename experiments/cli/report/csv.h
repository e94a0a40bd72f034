// A result as tidy tables, for R, pandas or a spreadsheet.
#pragma once

#include "experiments/cli/result/result.h"

namespace cli {

// A row for each process, and a column for each axis and figure.
std::string measurements_csv(const Result& result);

// A row for each measure of each point: its median and its interval.
std::string summary_csv(const Result& result);

}  // namespace cli
