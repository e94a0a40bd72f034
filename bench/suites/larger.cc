// Compiles the larger workloads apart from the rest.
#include "bench/suites/larger.h"

#include "bench/suites/suites.h"
#include BENCH_ADAPTER_HEADER

namespace bench {

Suite larger_suite() {
  Suite suite;
  add_larger<BENCH_ADAPTER>(suite);
  return suite;
}

}  // namespace bench
