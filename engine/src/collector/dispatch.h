#pragma once

#include <absl/functional/function_ref.h>
#include <ftgc/collect.h>

#include "collector/collection.h"

// Who runs a collection: the thread that wants it, or the finalizer thread.
namespace ftgc::detail {

// For a trigger, with the permit held. It may return before the collection has begun.
void start_collection(const Occasion& occasion) noexcept;

// For an attached thread. Throws Stalled.
Collection collect_and_wait(const Occasion& occasion);

// Runs `work` in a pause of its own, between collections. `name` is the caller's, for messages.
void with_world_stopped(const char* name, absl::FunctionRef<void()> work);

}  // namespace ftgc::detail
