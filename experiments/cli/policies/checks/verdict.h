// How a worker answers the command: one text, and its exit status.
#pragma once

#include <string>
#include <string_view>

namespace cli::checks {

inline constexpr int failed_status = 3;

// Keeps standard output for the answer. What a plugin prints there goes to standard error.
void reserve_output();

void answer(const std::string& text);

// Ends the process at once, so it serves in a destructor, on any thread, and on a damaged heap.
[[noreturn]] void fail(const std::string& reason);

inline void expect(bool holds, std::string_view otherwise) {
  if (!holds) fail(std::string(otherwise));
}

}  // namespace cli::checks
