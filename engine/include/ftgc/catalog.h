#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <ftgc/policy.h>

// The program's side of policies and triggers. Options chooses among them.
namespace ftgc {

// For a program that adds its own. FTGC_POLICY can name what is added before the heap's first use.
Registry& registry();

struct Offer {
  struct Setting {
    std::string name;
    std::string type;  // "integer", "real", "bytes" or "duration"
    std::string usual;
    std::string about;
  };

  std::string name;
  std::string about;
  std::vector<Setting> parameters;
};

// What is registered, by name.
std::vector<Offer> policies();
std::vector<Offer> triggers();

// Calls `use` with the policy in force, while the engine does not. It must not use the heap.
void with_policy(const std::function<void(Policy&)>& use);

// As in Usage. It is exact while no other thread makes or frees objects.
size_t new_objects() noexcept;

}  // namespace ftgc
