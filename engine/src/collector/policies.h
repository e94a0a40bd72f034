#pragma once

#include <memory>
#include <string>

#include <ftgc/policy.h>

namespace ftgc {

// The built-in ones, from engine/policies.
std::unique_ptr<Policy> make_full_policy();
std::unique_ptr<Trigger> make_growth_trigger();

namespace detail {

// Throws std::invalid_argument, with the valid names, if there is no such policy.
void choose_policy(const std::string& name, const char* option);
std::string current_policy_name();

// For the holder of the permit.
Policy& current_policy() noexcept;
Trigger& current_trigger() noexcept;

}  // namespace detail
}  // namespace ftgc
