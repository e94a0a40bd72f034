// The files that are made from a result.
#pragma once

#include <filesystem>

#include "experiments/cli/result/result.h"

namespace cli {

// Writes report.html, measurements.csv and summary.csv. Gives the report's gist, for a terminal.
std::string write_report(const Result& result, const std::filesystem::path& directory);

// Gives each result a directory with its data, figures and page, and writes a README.md over all.
void publish(const std::vector<Result>& results, const std::filesystem::path& directory);

}  // namespace cli
