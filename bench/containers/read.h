// Read the elements of a table that nobody changes.
#pragma once

#include "bench/containers/contents.h"

namespace bench {

enum class Reads {
  counted,   // each takes a reference and drops it
  borrowed,  // none does, if the runtime has such a read that is safe among writers
};

// In random order.
template <Runtime R, Table<R> T, Reads reads = Reads::counted>
void read_table(Trial& trial) {
  const Contents<R, T> contents(trial);
  T table;
  contents.add_to(table);
  const Requests<R, T> requests(trial, contents);

  requests.time(trial, requests.checksum, [&](auto keys) {
    std::size_t sum = 0;
    if constexpr (reads == Reads::borrowed && Peekable<T, R>) {
      const typename R::Borrow scope;
      for (const auto& key : keys) sum += use(table.peek(scope, key));
    } else {
      for (const auto& key : keys) sum += use(table.get(key).get());
    }
    return sum;
  });
}

template <Runtime R, Iterable<R> T>
void iterate_table(Trial& trial) {
  const Contents<R, T> contents(trial);
  T table;
  contents.add_to(table);
  std::size_t expected = 0;
  for (const auto& node : contents.nodes) expected += use(node.get());

  const std::size_t size = contents.nodes.size();
  const std::size_t passes = std::max<std::size_t>(1, trial.whole("operations") / size);
  std::size_t checksum = 0;
  trial.time(passes * size, [&] {
    std::size_t sum = 0;
    for (std::size_t pass = 0; pass < passes; ++pass) {
      table.for_each([&](const auto* node) { sum += use(node); });
    }
    checksum = sum;
  });
  Trial::expect("checksum of the nodes visited", checksum, passes * expected);
}

template <Runtime R, Iterable<R> T>
Workload iterating(std::string_view name, std::string_view about) {
  Workload workload = on_elements(name, about, 1000, iterate_table<R, T>);
  workload.parameters.push_back(operations_parameter(10e6));
  return workload;
}

}  // namespace bench
