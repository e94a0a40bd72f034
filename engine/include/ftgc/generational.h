#pragma once

#include <array>
#include <cstddef>

#include <ftgc/record.h>

// The controls of the `generational` policy, as in CPython's gc module. Under any other policy,
// each throws std::logic_error.
namespace ftgc::generational {

using PerGeneration = std::array<size_t, oldest_age + 1>;

PerGeneration get_threshold();

// A first threshold of zero turns the policy's own trigger off.
void set_threshold(const PerGeneration& thresholds);

// Objects made less those freed; then collections of generation 0, and of generation 1.
PerGeneration get_count();

}  // namespace ftgc::generational
