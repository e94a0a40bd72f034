// .

#include "bench/suites/suites.h"
#include BENCH_ADAPTER

namespace bench {

Suite heap_suite() {
  Suite suite;
  
  return suite;
}

}  // namespace bench
