// Entries that vanish with their objects.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include "bench/containers/contents.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

using WeakValueTable = FtgcMap<ftgc::WeakValueMap<std::size_t, Ftgc::Node>, std::identity{}>;

// An operation is the death of one value, which takes its entry along.
inline void weak_map_vanish(Trial& trial) {
  Contents<Ftgc, WeakValueTable> contents(trial.size());
  WeakValueTable table;
  contents.add_to(table);
  Trial::expect("entries", table.size(), trial.size());
  trial.time(trial.size(), [&] { contents.nodes.clear(); });
  Trial::expect("entries left", table.size(), 0);
}

// Each value refers to its own key and to the next, and the entries go in at random. One collection
// must keep the whole chain, and one free it. An operation is one entry in one collection.
inline void ephemeron_chain(Trial& trial) {
  const std::size_t length = trial.elements();
  const ftgc::NoCollect only_by_hand;
  const auto map = ftgc::make<ftgc::WeakKeyMap<Ftgc::Node, Ftgc::Node>>();

  Ftgc::Vector keys(length + 1);
  std::ranges::generate(keys, [] { return Ftgc::make(); });
  std::mt19937_64 random;
  std::ranges::shuffle(keys, random);
  std::vector<std::size_t> order(length);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  for (const std::size_t i : order) map->set(keys[i], Ftgc::make(keys[i], keys[i + 1]));

  keys.resize(1);
  ftgc::collect();  // Untimed, or starting the collector's threads would swamp a short chain.
  trial.time(length, Ftgc::collect);
  Trial::expect("entries while the first key lives", map->size(), length);
  keys.clear();
  trial.time(length, Ftgc::collect);
  Trial::expect("entries left", map->size(), 0);
}

}  // namespace bench
