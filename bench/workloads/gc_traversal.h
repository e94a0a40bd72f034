// gc_traversal, after pyperformance.
#pragma once

#include <algorithm>
#include <utility>

#include "bench/harness/record.h"
#include "bench/workloads/collect_live.h"

namespace bench {

// List n has n slots, which all point at the list before it.
template <Collecting R>
struct GcTraversal {
  using List = Record<R>;

  static Workload describe() {
    return {
        .name = "gc_traversal",
        .about = "pyperformance's gc_traversal: full collections of few lists with many edges",
        .unit = "edge",
        .parameters = {size_parameter("lists", 1000, 2, 3e4, "Lists; the standard run has 1000"),
                       collections_parameter(50)},
        .run = run};
  }

  static constexpr std::size_t edges(std::size_t lists) { return lists * (lists - 1) / 2; }
  static_assert(edges(1000) == 499'500);

  static Ref<R, List> build(std::size_t lists) {
    Ref<R, List> last;
    for (std::size_t slots = 0; slots < lists; ++slots) {
      auto list = make<R, List>(slots);
      std::ranges::fill(list->slots, last);
      last = std::move(list);
    }
    return last;
  }

  static std::size_t count_edges(const List* list) {
    std::size_t count = 0;
    for (; !list->slots.empty(); list = list->slots.front().get()) {
      for (const auto& slot : list->slots) count += slot == list->slots.front() ? 1 : 0;
    }
    return count;
  }

  static void run(Trial& trial) {
    const std::size_t lists = trial.whole("lists");
    collect_live<R>(trial, lists, edges(lists), [&] { return build(lists); }, count_edges);
  }
};

}  // namespace bench
