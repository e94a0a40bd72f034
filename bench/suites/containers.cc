// .

#include "bench/suites/suites.h"
#include BENCH_ADAPTER

namespace bench {

Suite containers_suite() {
  Suite suite;
  
  return suite;
}

}  // namespace bench
