// The list of workloads. An adapter's executable calls `run_suite` on an attached thread.
#pragma once

#include <string>
#include <utility>
#include <vector>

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
std::vector<Workload> workloads() {
  std::vector<Workload> all;
  const auto add = [&](const Workload& workload) { all.push_back(workload); };

  // First, because memory that earlier workloads left with the allocator would hide the growth.
  add({"grow_heap", grow_heap<R>, Threads::one, 1 << 22});
  if constexpr (Counting<R>) {
    add({"copy_owned", copy_owned<R>, Threads::any, 30'000'000});
    add({"copy_shared", copy_shared<R>, Threads::any, 5'000'000});
  }
  if constexpr (Immortalizing<R>) {
    add({"copy_immortal", copy_immortal<R>, Threads::any, 50'000'000});
  }
  if constexpr (Watching<R>) {
    add({"weak_owned", weak_owned<R>, Threads::any, 5'000'000});
    add({"weak_shared", weak_shared<R>, Threads::any, 3'000'000});
  }
  add({"make_and_drop", make_and_drop<R>, Threads::any, 15'000'000});
  add({"binary_trees", binary_trees<R>, Threads::any, tree_size(16)});
  add({"hand_off", hand_off<R>, Threads::pairs, 6'000'000});
  if constexpr (Collecting<R>) {
    add({"short_cycles", short_cycles<R>, Threads::any, 1 << 23});
    add({"collect_tree", collect_tree<R>, Threads::one, 1 << 22});
    add({"collect_graph", collect_graph<R>, Threads::one, 3'000'000});
    add({"collect_rings", collect_rings<R>, Threads::one, 3'000'000});
  }
  return all;
}

template <Runtime R>
int run_suite(std::vector<std::string> arguments) {
  Probes probes;
  if constexpr (Collecting<R>) probes.pauses = R::pauses;
  if constexpr (Enumerating<R>) probes.live_nodes = R::live_nodes;
  return drive(R::name, probes, workloads<R>(), std::move(arguments));
}

}  // namespace bench
