#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>

#include <ftgc/policy/policy.h>
#include <ftgc/policy/setup.h>

namespace ftgc {

template <class T>
using Factory = std::function<std::unique_ptr<T>(Setup&)>;

// A name has letters, digits, `-` and `_`, and its case does not matter. One that is taken or
// malformed throws std::invalid_argument.
class Registry {
 public:
  virtual void add_policy(std::string_view name, std::string_view about, Factory<Policy> make) = 0;
  virtual void add_trigger(std::string_view name, std::string_view about,
                           Factory<Trigger> make) = 0;

  // For a Policy or a Trigger whose constructor takes a Setup, or nothing.
  template <class T>
  void add(std::string_view name, std::string_view about) {
    const auto make = []([[maybe_unused]] Setup& setup) {
      if constexpr (std::is_constructible_v<T, Setup&>) {
        return std::make_unique<T>(setup);
      } else {
        return std::make_unique<T>();
      }
    };
    if constexpr (std::is_base_of_v<Policy, T>) {
      add_policy(name, about, make);
    } else {
      add_trigger(name, about, make);
    }
  }

 protected:
  ~Registry() = default;
};

}  // namespace ftgc

// The number changes with the layout of any class in <ftgc/policy.h>.
#define FTGC_PLUGIN_SYMBOL ftgc_plugin_v1
#ifndef FTGC_PLUGIN_ENTRY
#define FTGC_PLUGIN_ENTRY FTGC_PLUGIN_SYMBOL
#endif

// Begins the function that registers what a file offers: FTGC_PLUGIN(registry) { registry.add... }
// The file can be built as a shared library, linked into a program, or put in engine/policies.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration, not an expression
#define FTGC_PLUGIN(registry) \
  extern "C" [[gnu::visibility("default")]] void FTGC_PLUGIN_ENTRY(ftgc::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)
