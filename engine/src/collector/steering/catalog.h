#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <ftgc/policy.h>

#include "collector/steering/arguments.h"

// The policies and triggers that are registered. Each function throws std::invalid_argument, with
// the valid choices, at a mistake.
namespace ftgc::detail {

// The name that stands for the policy in a list of triggers.
inline constexpr std::string_view own_trigger = "policy";

template <class T>
struct Named {
  std::string_view name;  // lasts for ever
  std::unique_ptr<T> instance;
};

Named<Policy> make_policy(Arguments& arguments);
Named<Trigger> make_trigger(Arguments& arguments);  // the instance is null for `own_trigger`

// Registers all that the library offers, or nothing. Loading it again does nothing.
void load_plugin(const std::string& path, const std::string& option);

// Calls the entry of each file in engine/policies. CMake writes it.
void register_built_ins(Registry& registry);

}  // namespace ftgc::detail
