// Fill a table, and replace its elements.
#pragma once

#include "bench/containers/contents.h"

namespace bench {

// Adds ready-made nodes to an empty table, which grows as it must.
template <Runtime R, Writable<R> T>
void fill_table(Trial& trial) {
  const Contents<R, T> contents(trial.size());
  T table;
  trial.time(trial.size(), [&] { contents.add_to(table); });
  Trial::expect("elements", table.size(), trial.size());
  Trial::expect("last element", use(table.get(contents.keys.back()).get()),
                use(contents.nodes.back().get()));
}

// One request in `period` stores a new node, which ends the life of the old one. The rest read.
template <Runtime R, Writable<R> T, std::size_t period>
void update_table(Trial& trial) {
  Contents<R, T> contents(trial.elements());
  T table;
  contents.add_to(table);
  const Requests<R, T> requests(contents, trial.size());
  contents.nodes.clear();

  requests.time(trial, trial.size(), [&](auto keys) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (i % period == 0) {
        table.set(keys[i], make_node<R>());
        ++count;
      } else if (const auto node = table.get(keys[i]); node.get()) {
        benchmark::DoNotOptimize(use(node.get()));
        ++count;
      }
    }
    return count;
  });
  Trial::expect("elements", table.size(), trial.elements());
}

}  // namespace bench
