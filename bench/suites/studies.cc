// Compiles the studies apart from the rest.
#include "bench/suites/studies.h"

#include "bench/suites/suites.h"
#include BENCH_ADAPTER

namespace bench {

Suite studies_suite() {
  Suite suite;
  add_studies(suite);
  return suite;
}

}  // namespace bench
