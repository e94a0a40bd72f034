#pragma once

#include "collector/marks.h"

// The last phase of a collection, after the pause: garbage is emptied, destroyed and freed, a page
// at a time. The thread that leaves it last ends the collection and returns the permit.
namespace ftgc::detail {

// Whether other threads may take part. They do after an automatic collection: a thread frees its
// own pages fastest, and one thread cannot clear up after many.
enum class Help : bool { refused, welcome };

// From the collecting thread, which must call all three. The first may be called in the pause,
// and takes the number of pages that were examined.
void open_teardown(PageSet doomed, size_t examined, Help help) noexcept;
void run_teardown() noexcept;
void close_teardown() noexcept;

// From any thread that may run user code. Each does nothing unless help is welcome now.
void tear_down_own_pages() noexcept;
void tear_down_any_pages() noexcept;

}  // namespace ftgc::detail
