// Workloads that each answer one question about ftgc. No peer compiles this file.
#pragma once

#include "bench/harness/workload.h"
#include "bench/studies/build_heap.h"
#include "bench/studies/convoy.h"
#include "bench/studies/sharing.h"
#include "bench/studies/steady_garbage.h"

namespace bench {

inline void add_studies(Suite& suite) {
  using namespace studies;
  suite.insert(suite.end(), {SteadyGarbage::describe(), BuildHeap::describe(), Sharing::describe(),
                             Convoy::describe()});
}

}  // namespace bench
