// Entries that vanish with their objects.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "bench/containers/read.h"
#include "bench/containers/write.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/node.h"

namespace bench {

using WeakValueTable =
    FtgcMap<ftgc::WeakValueMap<std::size_t, Node<Ftgc>>, Node<Ftgc>, std::identity{}>;

// An operation is the death of one value, which takes its entry along.
inline void weak_map_vanish(Trial& trial) {
  Contents<Ftgc, WeakValueTable> contents(trial);
  const std::size_t entries = contents.keys.size();
  WeakValueTable table;
  contents.add_to(table);
  Trial::expect("entries", table.size(), entries);
  trial.time(entries, [&] { contents.nodes.clear(); });
  Trial::expect("entries left", table.size(), 0);
}

// Each value refers to its own key and to the next, and the entries go in at random. One collection
// must keep the whole chain, and one free it. An operation is one entry in one collection.
inline void ephemeron_chain(Trial& trial) {
  const std::size_t length = trial.whole("elements");
  const ftgc::NoCollect only_by_hand;
  const auto map = ftgc::make<ftgc::WeakKeyMap<Node<Ftgc>, Node<Ftgc>>>();

  std::vector<NodeRef<Ftgc>> keys(length + 1);
  std::ranges::generate(keys, [] { return make_node<Ftgc>(); });
  Random random = trial.random();
  random.shuffle(keys);
  std::vector<std::size_t> order(length);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  for (const std::size_t i : order) map->set(keys[i], make_node<Ftgc>(keys[i], keys[i + 1]));

  keys.resize(1);
  ftgc::collect();  // Untimed, or starting the collector's threads would swamp a short chain.
  trial.time(length, Ftgc::collect);
  Trial::expect("entries while the first key lives", map->size(), length);
  keys.clear();
  trial.time(length, Ftgc::collect);
  Trial::expect("entries left", map->size(), 0);
}

inline Suite weak_map_workloads() {
  return {
      on_elements("weak_map_set", "Fill a WeakValueMap", 2e5, fill_table<Ftgc, WeakValueTable>),
      on_table("weak_map_get", "Read a WeakValueMap at random", 3e6,
               read_table<Ftgc, WeakValueTable>),
      on_elements("weak_map_vanish", "Drop the values of a WeakValueMap, and so its entries", 2e5,
                  weak_map_vanish),
      on_elements("ephemeron_chain", "Keep and then free a chain of WeakKeyMap entries", 1e5,
                  ephemeron_chain),
  };
}

}  // namespace bench
