// Small workloads that each stress one part of a heap.
#include "bench/suites/suites.h"
#include "bench/workloads/collect_live.h"
#include "bench/workloads/collect_rings.h"
#include "bench/workloads/grow_heap.h"
#include "bench/workloads/hand_off.h"
#include "bench/workloads/short_cycles.h"
#include BENCH_ADAPTER_HEADER

namespace bench {

Suite heap_suite() {
  Suite suite;
  add<BENCH_ADAPTER, GrowHeap, HandOff, ShortCycles, CollectTree, CollectGraph, CollectRings>(
      suite);
  return suite;
}

}  // namespace bench
