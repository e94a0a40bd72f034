// At what share of count operations by non-owners does a biased count stop paying?
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "bench/harness/escape.h"
#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/micro/repeat.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/node.h"

namespace bench::studies {

struct Sharing {
  // A thread's table has so many objects of its own, and then as many of another thread's.
  static constexpr std::size_t pool_size = 256;

  // Too long for a branch predictor to learn, and small enough for the cache.
  static constexpr std::size_t schedule_length = 1 << 16;
  using Schedule = std::vector<std::uint16_t>;
  using Table = std::vector<NodeRef<Ftgc>>;

  static Workload describe() {
    return {
        .name = "sharing",
        .about = "Copy and drop references, some to objects that another thread owns",
        .unit = "copy",
        .threads = Threads::any,
        .parameters =
            {size_parameter("operations", 1e7, 1, 1e12, "Copies, on all threads together"),
             real_parameter("shared", 50, 0, 100, "Percent of copies made by a non-owner"),
             whole_parameter("burst", 1, 1, 256, "Copies in a row that are of the same kind"),
             whole_parameter("contended", 0, 0, 1, "1: all threads copy the same foreign objects")},
        .run = run};
  }

  // Indices into a table. The share that is foreign is exact to within one burst.
  static Schedule make_schedule(double percent, std::size_t burst, Random random) {
    std::vector<std::uint16_t> pools((schedule_length + burst - 1) / burst);
    std::fill_n(pools.begin(), std::lround(percent / 100 * static_cast<double>(pools.size())),
                pool_size);
    random.shuffle(pools);

    Schedule schedule(schedule_length);
    for (std::size_t step = 0; step < schedule_length; ++step) {
      schedule[step] = static_cast<std::uint16_t>(pools[step / burst] + random.below(pool_size));
    }
    return schedule;
  }

  static void run(Trial& trial) {
    const std::size_t operations = trial.whole("operations");
    const Schedule schedule =
        make_schedule(trial.real("shared"), trial.whole("burst"), trial.random());
    std::vector<Table> foreign(trial.whole("contended") == 1 ? 1 : trial.threads());
    for (Table& pool : foreign) pool = make_pool();

    const std::size_t copies = time_threads<Ftgc>(trial, operations, [&](Seat seat) {
      Table table = make_pool();
      const Table& theirs = foreign[seat.index % foreign.size()];
      table.insert(table.end(), theirs.begin(), theirs.end());
      // Threads in step would all want the same object at once.
      return copy_and_drop(table, schedule, seat.start_in(schedule_length),
                           seat.share_of(operations));
    });

    Trial::expect("copies", copies, operations);
    for (const Table& pool : foreign) {
      for (const auto& node : pool) Trial::expect("references left", ftgc::refcount(node), 1);
    }
    trial.expect_live_objects(foreign.size() * pool_size);
  }

 private:
  static Table make_pool() {
    Table pool(pool_size);
    for (auto& node : pool) node = make_node<Ftgc>();
    return pool;
  }

  static std::size_t copy_and_drop(const Table& table, const Schedule& schedule, std::size_t first,
                                   std::size_t count) {
    const NodeRef<Ftgc>* const nodes = table.data();
    const std::uint16_t* const order = schedule.data();
    return sum_batches<Ftgc>(count, [=](std::size_t begin, std::size_t end) {
      std::size_t copies = 0;
      for (std::size_t step = first + begin; step < first + end; ++step) {
        const NodeRef<Ftgc> copy = nodes[order[step % schedule_length]];
        escape(copy.get());
        if (copy) ++copies;
      }
      return copies;
    });
  }
};

}  // namespace bench::studies
