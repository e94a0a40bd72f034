#pragma once

#include <ftgc/detail/context.h>

namespace ftgc {

namespace detail {
void attach();
void detach() noexcept;
void safepoint_slow() noexcept;
}  // namespace detail

// A scope in which this thread may make objects and touch their fields. While attached, a thread
// must not block, except in ftgc's own waits. Scopes of both kinds nest in any order.
class [[nodiscard]] Attached {
 public:
  Attached() : changed_(!detail::self.attached()) {
    if (changed_) detail::attach();
  }
  ~Attached() {
    if (changed_ && detail::self.attached()) detail::detach();
  }
  Attached(const Attached&) = delete;
  Attached& operator=(const Attached&) = delete;

 private:
  bool changed_;
};

// A scope in which this thread may block, and leaves the fields of managed objects alone.
class [[nodiscard]] Detached {
 public:
  Detached() noexcept : changed_(detail::self.attached()) {
    if (changed_) detail::detach();
  }
  ~Detached() {
    if (changed_ && !detail::self.attached()) detail::attach();
  }
  Detached(const Detached&) = delete;
  Detached& operator=(const Detached&) = delete;

 private:
  bool changed_;
};

inline bool is_attached() noexcept { return detail::self.attached(); }

// Lets a pause, a queued death, an overdue collection or a hand-over of the `gil` lock happen here.
// Call it in long loops that do not allocate; it costs one load when nothing is waiting.
FTGC_INLINE void safepoint() noexcept {
  if (detail::self.open_bins == 0) [[unlikely]] {
    detail::safepoint_slow();
  }
}

}  // namespace ftgc
