// What only ftgc has.
#include "bench/features/buffers.h"
#include "bench/features/constants.h"
#include "bench/features/control.h"
#include "bench/features/parallel.h"
#include "bench/features/weak_maps.h"
#include "bench/suites/suites.h"

namespace bench {

Suite features_suite() {
  return joined({weak_map_workloads(),
                 constant_workloads(),
                 control_workloads(),
                 {AbandonBuffers::describe(), ParallelFor::describe()}});
}

}  // namespace bench
