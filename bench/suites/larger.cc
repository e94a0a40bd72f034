// Compiles the larger workloads apart from the rest.
#include "bench/suites/larger.h"

#include "bench/suites/suites.h"
#include BENCH_ADAPTER

namespace bench {

Suite larger_suite() {
  Suite suite;
  add_larger<Adapter>(suite);
  return suite;
}

}  // namespace bench
