// The workloads of `ftgc headline`.
#pragma once

#include "bench/harness/driver.h"
#include "bench/harness/runtime.h"
#include "bench/micro/copy.h"
#include "bench/micro/make.h"
#include "bench/micro/weak.h"
#include "bench/workloads/binary_trees.h"
#include "bench/workloads/collect_live.h"
#include "bench/workloads/collect_rings.h"
#include "bench/workloads/grow_heap.h"
#include "bench/workloads/hand_off.h"
#include "bench/workloads/short_cycles.h"

namespace bench {

template <Runtime R>
Suite headline_suite() {
  Suite suite{"headline"};

  // First, because memory that earlier workloads left with the allocator would hide the growth.
  suite.add({"grow_heap", grow_heap<R>, Threads::one, 1 << 22});
  if constexpr (Counting<R>) {
    suite.add({"copy_owned", copy_owned<R>, Threads::any, 30'000'000});
    suite.add({"copy_shared", copy_shared<R>, Threads::any, 5'000'000});
  }
  if constexpr (Immortalizing<R>) {
    suite.add({"copy_immortal", copy_immortal<R>, Threads::any, 50'000'000});
  }
  if constexpr (Watching<R>) {
    suite.add({"weak_owned", weak_owned<R>, Threads::any, 5'000'000});
    suite.add({"weak_shared", weak_shared<R>, Threads::any, 3'000'000});
  }
  suite.add({"make_and_drop", make_and_drop<R>, Threads::any, 15'000'000});
  suite.add({"binary_trees", binary_trees<R>, Threads::any, tree_size(16)});
  suite.add({"hand_off", hand_off<R>, Threads::pairs, 6'000'000});
  if constexpr (Collecting<R>) {
    suite.add({"short_cycles", short_cycles<R>, Threads::any, 1 << 23});
    suite.add({"collect_tree", collect_tree<R>, Threads::one, 1 << 22});
    suite.add({"collect_graph", collect_graph<R>, Threads::one, 3'000'000});
    suite.add({"collect_rings", collect_rings<R>, Threads::one, 3'000'000});
  }
  return suite;
}

}  // namespace bench
