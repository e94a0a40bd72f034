#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <ftgc/record.h>

#include "base/settings.h"
#include "collector/journal.h"

namespace ftgc::detail {

// Adds phases and counters to the record of a collection.
class Recorder {
 public:
  explicit Recorder(Collection& record) : record_(record) {}

  // Ends the phase in progress. An empty name begins none.
  void phase(Label name) {
    const Clock::time_point now = Clock::now();
    const Clock::time_point began = std::exchange(phase_began_, now);
    const Label ended = std::exchange(phase_, name);
    if (ended.empty()) return;
    add(record_.phases, &Phase::time, {ended, now - began});
    spans_.push_back({ended, began, now});
  }

  void count(Label name, int64_t value) { add(record_.counters, &Counter::value, {name, value}); }

  // Ends the collection, and tells the log and the trace.
  void close() {
    phase({});
    record_.duration = Clock::now() - record_.began;
    report_collection(record_, spans_);
  }

 private:
  template <class Entry, size_t capacity, class Amount>
  static void add(Few<Entry, capacity>& list, Amount Entry::* amount, const Entry& entry) {
    Entry* const found = std::ranges::find(list, entry.name, &Entry::name);
    if (found == list.end()) return list.push_back(entry);
    found->*amount += entry.*amount;
  }

  Collection& record_;
  Label phase_;
  Clock::time_point phase_began_;
  PhaseSpans spans_;
};

}  // namespace ftgc::detail
