// Fill a table, and replace its elements.
#pragma once

#include "bench/containers/contents.h"

namespace bench {

// Adds ready-made nodes to an empty table, which grows as it must.
template <Runtime R, Writable<R> T>
void fill_table(Trial& trial) {
  const Contents<R, T> contents(trial);
  T table;
  trial.time(contents.keys.size(), [&] { contents.add_to(table); });
  Trial::expect("elements", table.size(), contents.keys.size());
  for (std::size_t i = 0; i < contents.keys.size(); ++i) {
    Trial::expect("each key has its node", table.get(contents.keys[i]) == contents.nodes[i]);
  }
}

// One request in `period` stores a new node, which ends the life of the old one. The rest read.
template <Runtime R, Writable<R> T, std::size_t period>
void update_table(Trial& trial) {
  Contents<R, T> contents(trial);
  T table;
  contents.add_to(table);
  const Requests<R, T> requests(trial, contents);
  contents.nodes = decltype(contents.nodes)();

  requests.time(trial, requests.keys.size(), [&](auto keys) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (i % period == 0) {
        table.set(keys[i], make<R, typename T::Element>());
        ++count;
      } else if (const auto node = table.get(keys[i]); node && !node->left) {
        ++count;
      }
    }
    return count;
  });
  Trial::expect("elements", table.size(), contents.keys.size());
  for (const auto& key : contents.keys) {
    Trial::expect("each key has a node", static_cast<bool>(table.get(key)));
  }
}

}  // namespace bench
