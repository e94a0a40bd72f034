#pragma once

#include <cstddef>

#include "collector/marks.h"

// When automatic collections happen, and how allocation is kept from outrunning them.
namespace ftgc::detail {

// Whether this thread may start a collection, or run part of one, that it did not ask for.
bool may_collect_automatically() noexcept;

// Called before a thread takes `bytes` of pages. It may collect, help to, or wait.
void pace_allocation(size_t bytes) noexcept;

// From the holder of the permit; the second in the pause.
void note_collection_due() noexcept;
void note_collection_began(PageSet doomed) noexcept;
void note_collection_ended() noexcept;

}  // namespace ftgc::detail
