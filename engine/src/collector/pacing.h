#pragma once

#include <cstddef>

// When the triggers are asked whether a collection is due. Asking them is a look.
namespace ftgc::detail {

// Whether this thread may start a collection, or run part of one, that it did not ask for.
bool may_collect_automatically() noexcept;

// Called before a thread takes `bytes` of pages. It may collect, help to, or wait.
void pace_allocation(size_t bytes) noexcept;

// From any thread: some thread looks at its next `make` or safepoint.
void want_look() noexcept;

// Wants the look again that was put off, if there is one. For whoever removes the reason.
void recall_look() noexcept;

// Asks the triggers about the end of the program, when that comes.
void watch_for_exit() noexcept;

// The rest is for the holder of the permit.

// For a collection that no trigger asked for.
void note_collection_began() noexcept;

// As it gives the permit up.
void look_again_after(size_t bytes) noexcept;

// For a request whose pause was called off.
void repeat_request() noexcept;

}  // namespace ftgc::detail
