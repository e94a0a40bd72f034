// What goes into a table, and the order in which a workload asks for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "bench/harness/table.h"
#include "bench/micro/repeat.h"

namespace bench {

inline Parameter elements_parameter(double standard) {
  return size_parameter("elements", standard, 1, 1e8, "Elements in the table");
}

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
  explicit Contents(const Trial& trial) {
    [[maybe_unused]] const auto setting_up = without_collections<R>();
    const std::size_t size = trial.whole("elements");
    keys.reserve(size);
    nodes.reserve(size);
    for (std::size_t i = 0; i < size; ++i) keys.push_back(T::key(i));
    for (std::size_t i = 0; i < size; ++i) nodes.push_back(make<R, typename T::Element>());
  }

  void add_to(T& table) const {
    [[maybe_unused]] const auto setting_up = without_collections<R>();
    for (std::size_t i = 0; i < keys.size(); ++i) table.add(keys[i], nodes[i]);
  }

  std::vector<typename T::Key> keys;
  Vector<R, Ref<R, typename T::Element>> nodes;
};

// Keys drawn at random, ahead of time, so that a timed loop only streams through them. Above a
// million operations the same keys are served again, and the total is rounded down to whole passes.
template <Runtime R, Table<R> T>
struct Requests {
  Requests(const Trial& trial, const Contents<R, T>& contents) {
    constexpr std::size_t most_keys = 1'000'000;
    const std::size_t operations = trial.whole("operations");
    passes = (operations + most_keys - 1) / most_keys;

    Random random = trial.random();
    std::vector<std::size_t> indices(operations / passes);
    std::ranges::generate(indices, [&] { return random.below(contents.keys.size()); });
    keys.reserve(indices.size());
    for (const std::size_t index : indices) keys.push_back(contents.keys[index]);
    for (const std::size_t index : indices) checksum += use(contents.nodes[index].get());
  }

  // Shares the keys out among the trial's threads. `serve(keys)` takes a short run of them, and its
  // results must add up to `expected` in each pass.
  void time(Trial& trial, std::size_t expected, auto serve) const {
    const auto time_passes = [&](Trial& timed, std::size_t count) {
      const std::size_t total =
          time_owner_or_threads<R>(timed, count * keys.size(), [&](Seat seat) {
            const auto own =
                std::span(keys).subspan(seat.start_in(keys.size()), seat.share_of(keys.size()));
            std::size_t sum = 0;
            for (std::size_t pass = 0; pass < count; ++pass) {
              sum += sum_batches<R>(own.size(), [&](std::size_t first, std::size_t last) {
                return serve(own.subspan(first, last - first));
              });
            }
            return sum;
          });
      Trial::expect("checksum", total, count * expected);
    };

    Trial rehearsal = trial;  // A runtime may do more when an object is first shared.
    time_passes(rehearsal, 1);
    time_passes(trial, passes);
  }

  std::size_t passes;
  std::vector<typename T::Key> keys;
  std::size_t checksum = 0;  // of `use` on each key's node
};

// A workload that serves requests on a table of a given size.
inline Workload on_table(std::string_view name, std::string_view about, double operations,
                         void (*run)(Trial&)) {
  Workload workload = repeated(name, about, "request", operations, run);
  workload.parameters.push_back(elements_parameter(1000));
  return workload;
}

// A workload for one thread, in which an operation concerns one element.
inline Workload on_elements(std::string_view name, std::string_view about, double elements,
                            void (*run)(Trial&)) {
  return {.name = name,
          .about = about,
          .unit = "element",
          .parameters = {elements_parameter(elements)},
          .run = run};
}

}  // namespace bench
