// The workloads that the literature on collectors uses.
#include "bench/suites/suites.h"
#include "bench/workloads/binary_trees.h"
#include "bench/workloads/collect_rings.h"
#include "bench/workloads/gc_traversal.h"
#include "bench/workloads/gcbench.h"
#include "bench/workloads/splay.h"
#include BENCH_ADAPTER_HEADER

namespace bench {

Suite standard_suite() {
  Suite suite;
  add<BENCH_ADAPTER, BinaryTrees, GcBench, Splay, GcTraversal, GcCollect>(suite);
  return suite;
}

}  // namespace bench
