// The worker for ftgc. Compiled once for each variant.
#include "bench/harness/driver.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/suites/suites.h"

int main(int argc, char** argv) {
  using namespace bench;
  const ftgc::Attached attached;
  const Worker worker{Ftgc::name, "", true, {.live_objects = Ftgc::live_objects},
                      joined({portable_suites(), features_suite(), studies_suite()})};
  return drive(worker, {argv, argv + argc});
}
