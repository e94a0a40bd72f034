// Collect a real program's heap, alive and dead.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "bench/harness/workload.h"
#include "bench/larger/common.h"
#include "bench/larger/replica.h"
#include "bench/snapshot/snapshot.h"

namespace bench::larger {

// Copies of the trial's snapshot, held as the program held them: from a few roots.
template <Collecting R>
class ReplayedHeap {
 public:
  static Workload describe(std::string_view name, std::string_view about, void (*run)(Trial&)) {
    return {.name = name,
            .about = about,
            .unit = "object",
            .input = "a .heapsnapshot, from Node, Chrome or heapsnapshot.py",
            .parameters = {size_parameter("objects", 5e5, 1, 1e9,
                                          "The snapshot is copied until there are about so many")},
            .run = run};
  }

  explicit ReplayedHeap(const Trial& trial) : roots_(make<R, Roots>(std::size_t{0})) {
    const snapshot::Graph graph = snapshot::read_snapshot(trial.input());
    if (graph.nodes() == 0) throw std::runtime_error("the snapshot has no objects");
    const std::size_t copies =
        std::max<std::size_t>((trial.whole("objects") + graph.nodes() / 2) / graph.nodes(), 1);

    Replica<R> replica(graph, copies);
    Trial::expect("edges built", replica.build(), graph.edges() * copies);
    for (const std::size_t node : snapshot::find_roots(graph)) {
      for (std::size_t copy = 0; copy < copies; ++copy) {
        roots_->items.push_back(replica.handle(copy, node));
      }
    }
    objects_ = replica.objects();
    replica.drop_handles();
    R::collect();  // A running program's collector has seen its heap before.
  }

  std::size_t objects() const { return objects_; }

  void drop() {
    Array<R, typename Replica<R>::Handle>().swap(roots_->items);
    objects_ = 0;
  }

  void expect_alone(const Trial& trial) const { trial.expect_live_objects(1 + objects_); }

 private:
  using Roots = Shelf<R, typename Replica<R>::Handle>;

  [[maybe_unused]] typename R::NoCollect only_by_hand_;
  Root<R, Roots> roots_;
  std::size_t objects_ = 0;
};

template <Collecting R>
struct ReplayLive {
  static Workload describe() {
    return ReplayedHeap<R>::describe("replay_live", "Collect a real heap that is all alive", run);
  }

  static void run(Trial& trial) {
    const ReplayedHeap<R> heap(trial);
    trial.time(heap.objects(), [] { R::collect(); });
    heap.expect_alone(trial);
  }
};

// A collector that sweeps lazily would be timed for freeing nothing.
template <class R>
  requires Collecting<R> && Counting<R>
struct ReplayGarbage {
  static Workload describe() {
    return ReplayedHeap<R>::describe(
        "replay_garbage", "Drop a real heap, and collect what does not die by count", run);
  }

  static void run(Trial& trial) {
    ReplayedHeap<R> heap(trial);
    heap.expect_alone(trial);
    trial.time(heap.objects(), [&] {
      heap.drop();
      R::collect();
    });
    heap.expect_alone(trial);
  }
};

}  // namespace bench::larger
