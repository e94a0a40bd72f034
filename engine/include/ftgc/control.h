#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <ftgc/collect.h>
#include <ftgc/detail/callable.h>
#include <ftgc/heap_graph.h>

// Steering the collector. freeze, unfreeze and shutdown stop the world, so each can throw Stalled,
// and throws std::logic_error if it is called from the user code of a collection.
namespace ftgc {

// Leaves the objects that exist now out of collections. They still die by count, and what they
// refer to stays alive. Returns how many it added.
size_t freeze();
void unfreeze();

namespace detail {

enum class Moment { before, after };

struct HookEntry;
HookEntry* add_hook(Moment moment, std::unique_ptr<Callable<const Collection&>> callable);

struct RemoveHook {
  void operator()(HookEntry* entry) const noexcept;
};

}  // namespace detail

// Keeps a hook installed. When it ends or is `reset()`, it waits for a call on another thread.
using Hook = std::unique_ptr<detail::HookEntry, detail::RemoveHook>;

// Hooks run outside the pause, on the collecting thread, one at a time and oldest first. They may
// use the heap. What they throw goes to the exception handler.
template <class Function>
[[nodiscard]] Hook before_collection(Function function) {
  auto call = [held = std::move(function)](const Collection& /*unused*/) mutable { held(); };
  return Hook(detail::add_hook(detail::Moment::before,
                               detail::erase_type<const Collection&>(std::move(call))));
}

// `function(const Collection&)`. It follows every `before`, with `skipped` set if the world did not
// stop.
template <class Function>
[[nodiscard]] Hook after_collection(Function function) {
  return Hook(detail::add_hook(detail::Moment::after,
                               detail::erase_type<const Collection&>(std::move(function))));
}

// The mortal objects that something still refers to.
struct ShutdownReport {
  size_t objects = 0;
  size_t bytes = 0;
  size_t immortal_objects = 0;   // not counted above
  std::vector<TypeTotal> types;  // most bytes first

  // A line for each type.
  [[nodiscard]] std::string to_string() const;
};

// Unfreezes, collects, runs the pending on_death actions newest first, collects what those let go,
// and reports what is left. The heap can still be used afterwards.
ShutdownReport shutdown();

}  // namespace ftgc
