// The workloads that the literature on collectors uses.
#include "bench/workloads/binary_trees.h"
#include "bench/suites/suites.h"
#include BENCH_ADAPTER

namespace bench {

Suite standard_suite() {
  Suite suite;
  add<Adapter, BinaryTrees>(suite);
  return suite;
}

}  // namespace bench
