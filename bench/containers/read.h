// Read the elements of a table that nobody changes.
#pragma once

#include "bench/containers/contents.h"

namespace bench {

// Gives nanoseconds for each read that counts nothing.
template <Runtime R, Peekable<R> T>
double time_peeks(Trial trial, const T& table, const Requests<R, T>& requests) {
  requests.time(trial, requests.checksum, [&](auto keys) {
    const typename R::Borrow scope;
    std::size_t sum = 0;
    for (const auto& key : keys) sum += use(table.peek(scope, key));
    return sum;
  });
  return trial.figures().at("ns_per_op");
}

// In random order. Each read takes a reference and drops it.
template <Runtime R, Table<R> T>
void read_counted(Trial& trial, const T& table, const Requests<R, T>& requests) {
  requests.time(trial, requests.checksum, [&](auto keys) {
    std::size_t sum = 0;
    for (const auto& key : keys) sum += use(table.get(key).get());
    return sum;
  });
}

enum class Reads { counted, also_borrowed };

// Both kinds of read share a process, because a large table takes far longer to build than to time.
template <Runtime R, Table<R> T, Reads reads = Reads::also_borrowed>
void read_table(Trial& trial) {
  const Contents<R, T> contents(trial.elements());
  T table;
  contents.add_to(table);
  const Requests<R, T> requests(contents, trial.size());

  [[maybe_unused]] const Trial fresh = trial;
  read_counted(trial, table, requests);
  if constexpr (reads == Reads::counted) return;
  double fastest_safe_read = trial.figures().at("ns_per_op");
  if constexpr (Peekable<T, R>) fastest_safe_read = time_peeks(fresh, table, requests);
  trial.report("borrowed_ns_per_op", fastest_safe_read);
}

// An operation is one element visited.
template <Runtime R, Iterable<R> T>
void iterate_table(Trial& trial) {
  const Contents<R, T> contents(trial.elements());
  T table;
  contents.add_to(table);
  std::size_t expected = 0;
  for (const auto& node : contents.nodes) expected += use(node.get());

  const std::size_t passes = std::max<std::size_t>(1, trial.size() / trial.elements());
  std::size_t checksum = 0;
  trial.time(passes * trial.elements(), [&] {
    std::size_t sum = 0;
    for (std::size_t pass = 0; pass < passes; ++pass) {
      table.for_each([&](const Node<R>* node) { sum += use(node); });
    }
    checksum = sum;
  });
  Trial::expect("checksum of the nodes visited", checksum, passes * expected);
}

}  // namespace bench
