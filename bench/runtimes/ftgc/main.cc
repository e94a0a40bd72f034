// Both suites on ftgc. Compiled once for each variant.
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/runtimes/ftgc/features.h"
#include "bench/suites/containers.h"
#include "bench/suites/headline.h"

int main(int argc, char** argv) {
  using bench::Ftgc;
  const ftgc::Attached attached;
  bench::Suite containers = bench::containers_suite<Ftgc>();
  bench::add_features(containers);
  return bench::run_suites<Ftgc>({bench::headline_suite<Ftgc>(), containers}, {argv, argv + argc});
}
