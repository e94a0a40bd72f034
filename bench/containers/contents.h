// What goes into a table, and the order in which a workload asks for it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <variant>
#include <vector>

#include "bench/harness/table.h"
#include "bench/harness/threads.h"
#include "bench/micro/repeat.h"

namespace bench {

// A scope for setting up, which collections would only make longer.
template <Runtime R>
auto without_collections() {
  if constexpr (Collecting<R>) {
    return typename R::NoCollect();
  } else {
    return std::monostate();
  }
}

// Tells nodes apart, and reads a field, as whoever fetched a node would.
template <class Node>
std::size_t use(const Node* node) {
  escape(node);
  return reinterpret_cast<std::uintptr_t>(node) +
         reinterpret_cast<std::uintptr_t>(node->left.get());
}

// Ready-made keys and ordinary nodes, all from the calling thread.
template <Runtime R, Table<R> T>
struct Contents {
  explicit Contents(std::size_t size) {
    [[maybe_unused]] const auto setting_up = without_collections<R>();
    keys.reserve(size);
    nodes.reserve(size);
    for (std::size_t i = 0; i < size; ++i) keys.push_back(T::key(i));
    for (std::size_t i = 0; i < size; ++i) nodes.push_back(make_node());
  }

  static NodeRef<R> make_node() {
    if constexpr (requires { T::make_node(); }) {
      return T::make_node();
    } else {
      return make_node<R>();
    }
  }

  void add_to(T& table) const {
    [[maybe_unused]] const auto setting_up = without_collections<R>();
    for (std::size_t i = 0; i < keys.size(); ++i) table.add(keys[i], nodes[i]);
  }

  std::vector<typename T::Key> keys;
  Vector<R, NodeRef<R>> nodes;
};

// Keys drawn at random, ahead of time, so that a timed loop only streams through them.
template <Runtime R, Table<R> T>
struct Requests {
  Requests(const Contents<R, T>& contents, std::size_t count) {
    std::mt19937_64 random;  // The default seed: every runtime gets the same order.
    std::uniform_int_distribution<std::size_t> any(0, contents.keys.size() - 1);
    std::vector<std::size_t> indices(count);
    std::ranges::generate(indices, [&] { return any(random); });
    keys.reserve(count);
    for (const std::size_t index : indices) keys.push_back(contents.keys[index]);
    for (const std::size_t index : indices) checksum += use(contents.nodes[index].get());
  }

  // Shares the keys out among the trial's threads. `serve(keys)` takes a short run of them, and its
  // results must add up to `expected`.
  void time(Trial& trial, std::size_t expected, auto serve) const {
    const auto body = [&](Seat seat) {
      const auto own =
          std::span(keys).subspan(seat.start_in(keys.size()), seat.share_of(keys.size()));
      return sum_batches<R>(own.size(), [&](std::size_t first, std::size_t last) {
        return serve(own.subspan(first, last - first));
      });
    };
    const auto pass = [&](Trial& timed) {
      Trial::expect("checksum", time_owner_or_threads<R>(timed, keys.size(), body), expected);
    };

    Trial rehearsal = trial;  // A runtime may do more when an object is first shared.
    pass(rehearsal);
    // One pass of the fastest reads is too short to time well.
    const std::chrono::nanoseconds long_enough(25 * keys.size());
    while (trial.elapsed() < long_enough) pass(trial);
  }

  std::vector<typename T::Key> keys;
  std::size_t checksum = 0;  // of `use` on each key's node
};

}  // namespace bench
