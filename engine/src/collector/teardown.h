#pragma once

#include <optional>

#include "base/settings.h"
#include "collector/marks.h"

// The last phase of a collection, after the pause: garbage is emptied, destroyed and freed, a page
// at a time. The thread that leaves it last returns the permit. If time ran out, the teardown is
// then suspended, and the next holder must see to it before anything else uses the marks.
namespace ftgc::detail {

// Whether other threads may take part. They do after an automatic collection: a thread frees its
// own pages fastest, and one thread cannot clear up after many.
enum class Help : bool { refused, welcome };

// From the collecting thread, which must call all three. The first may be called in the pause. It
// takes the number of pages that were examined, and how long a thread may take part at a time.
void open_teardown(PageSet doomed, size_t examined, Help help,
                   std::optional<Clock::duration> slice) noexcept;
void run_teardown(Clock::time_point since) noexcept;
void close_teardown() noexcept;

// From any thread that may run user code. Each does nothing unless help is welcome now.
void tear_down_own_pages() noexcept;
void tear_down_any_pages() noexcept;

// From such a thread with the permit. The second does a slice, and passes the permit on.
bool teardown_is_suspended() noexcept;
void resume_teardown() noexcept;
void finish_suspended_teardown() noexcept;

}  // namespace ftgc::detail
