// What changed between two results, beyond noise.
#pragma once

#include "experiments/cli/report/document.h"
#include "experiments/cli/result/result.h"

namespace cli {

struct CompareOptions {
  Names measures = {"ns_per_op", "peak_mib"};
  double tolerance = 5;  // percent
};

struct Comparison {
  Document document;
  bool is_worse = false;
};

// Throws if the two have nothing that can be compared, so that a gate cannot pass by default.
Comparison compare(const Result& before, const Result& after, const CompareOptions& options);

}  // namespace cli
