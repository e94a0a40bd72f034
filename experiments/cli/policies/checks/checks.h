// The conformance suite. A check runs attached, in a process of its own, under the policy in force.
// It returns a few words on what it saw, or ends the process through fail().
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace cli::checks {

inline constexpr size_t kib = size_t{1} << 10;
inline constexpr size_t mib = size_t{1} << 20;
inline constexpr size_t many_threads = 8;

struct Terms {
  uint64_t seed = 0;
  size_t patience = 0;  // bytes to allocate before garbage counts as leaked
};

std::string live_objects(const Terms& terms);
std::string threads(const Terms& terms);
std::string young_garbage(const Terms& terms);
std::string old_garbage(const Terms& terms);
std::string chains(const Terms& terms);
std::string ring(const Terms& terms);
std::string ephemerons(const Terms& terms);
std::string odd_garbage(const Terms& terms);
std::string random_garbage(const Terms& terms);
std::string thread_garbage(const Terms& terms);
std::string order(const Terms& terms);
std::string bounded_memory(const Terms& terms);
std::string thread_memory(const Terms& terms);

}  // namespace cli::checks
