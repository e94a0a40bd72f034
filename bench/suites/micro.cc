// Single operations.
#include "bench/micro/copy.h"
#include "bench/micro/load.h"
#include "bench/micro/make.h"
#include "bench/micro/weak.h"
#include "bench/suites/suites.h"
#include BENCH_ADAPTER_HEADER

namespace bench {

Suite micro_suite() {
  Suite suite;
  add<BENCH_ADAPTER, CopyOwned, CopyShared, CopyDeferred, CopyImmortal, WeakOwned, WeakShared,
      AtomicLoad, MakeAndDrop>(suite);
  return suite;
}

}  // namespace bench
