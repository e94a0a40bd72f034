// Interned strings and small integers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/harness/threads.h"
#include "bench/micro/repeat.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

// Shares the trial's size out among its threads. `is_right(i)` does the i-th operation.
void time_each(Trial& trial, auto is_right) {
  const std::size_t right = time_threads<Ftgc>(trial, trial.size(), [&](Seat seat) {
    const std::size_t start = seat.start_in(trial.size());
    return sum_batches<Ftgc>(seat.share_of(trial.size()), [&](std::size_t first, std::size_t last) {
      std::size_t count = 0;
      for (std::size_t i = start + first; i < start + last; ++i) count += is_right(i) ? 1 : 0;
      return count;
    });
  });
  Trial::expect("right results", right, trial.size());
}

// Texts that this process has never interned.
inline std::vector<std::string> new_texts(std::size_t count) {
  static std::size_t serial = 0;
  std::vector<std::string> texts(count);
  for (std::string& text : texts) text = "name" + std::to_string(serial++);
  return texts;
}

inline void intern_new(Trial& trial) {
  const std::vector<std::string> texts = new_texts(trial.size());
  time_each(trial, [&](std::size_t i) { return ftgc::intern(texts[i])->view() == texts[i]; });
}

inline void intern_known(Trial& trial) {
  constexpr std::size_t names = 1024;
  const std::vector<std::string> texts = new_texts(names);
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

}  // namespace bench
