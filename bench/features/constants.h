// Interned strings and small integers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/micro/repeat.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

// Shares the trial's operations out among its threads. `is_right(i)` does the i-th operation.
void time_each(Trial& trial, auto is_right) {
  const std::size_t operations = trial.whole("operations");
  const std::size_t right = time_threads<Ftgc>(trial, operations, [&](Seat seat) {
    const std::size_t start = seat.start_in(operations);
    return sum_batches<Ftgc>(seat.share_of(operations), [&](std::size_t first, std::size_t last) {
      std::size_t count = 0;
      for (std::size_t i = start + first; i < start + last; ++i) count += is_right(i) ? 1 : 0;
      return count;
    });
  });
  Trial::expect("right results", right, operations);
}

inline std::vector<std::string> distinct_texts(std::size_t count) {
  std::vector<std::string> texts(count);
  for (std::size_t i = 0; i < count; ++i) texts[i] = "name" + std::to_string(i);
  return texts;
}

inline void intern_new(Trial& trial) {
  const std::vector<std::string> texts = distinct_texts(trial.whole("operations"));
  time_each(trial, [&](std::size_t i) { return ftgc::intern(texts[i])->view() == texts[i]; });
}

inline void intern_known(Trial& trial) {
  constexpr std::size_t names = 1024;
  const std::vector<std::string> texts = distinct_texts(names);
  std::vector<ftgc::Ref<ftgc::Str>> interned(names);
  std::ranges::transform(texts, interned.begin(), ftgc::intern);
  time_each(trial,
            [&](std::size_t i) { return ftgc::intern(texts[i % names]) == interned[i % names]; });
}

// Gets and drops the 256 integers from `least` on, in turn.
template <std::int64_t least>
void make_integers(Trial& trial) {
  ftgc::integer(0);  // The cache is built before the clock starts.
  time_each(trial, [](std::size_t i) {
    const std::int64_t value = least + static_cast<std::int64_t>(i % 256);
    const auto integer = ftgc::integer(value);
    escape(integer.get());
    return integer->value() == value;
  });
}

inline Suite constant_workloads() {
  return {
      repeated("intern_new", "Intern a text for the first time", "text", 2e5, intern_new),
      repeated("intern_known", "Intern one of 1,024 known texts", "text", 2e6, intern_known),
      repeated("integer_cached", "Get and drop an integer from the immortal cache", "integer", 10e6,
               make_integers<0>),
      repeated("integer_large", "Get and drop an integer beyond that cache", "integer", 5e6,
               make_integers<1'000>),
  };
}

}  // namespace bench
