// The lists of workloads. Each is compiled once for each runtime, which BENCH_ADAPTER names.
#pragma once

#include "bench/harness/workload.h"

namespace bench {

Suite micro_suite();
Suite heap_suite();
Suite standard_suite();
Suite containers_suite();
Suite larger_suite();

// For ftgc only.
Suite features_suite();
Suite studies_suite();

inline Suite joined(std::initializer_list<Suite> suites) {
  Suite all;
  for (const Suite& suite : suites) all.insert(all.end(), suite.begin(), suite.end());
  return all;
}

inline Suite portable_suites() {
  return joined(
      {micro_suite(), heap_suite(), standard_suite(), containers_suite(), larger_suite()});
}

}  // namespace bench
