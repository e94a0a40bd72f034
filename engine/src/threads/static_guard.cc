// A thread that waits for a function-local static blocks where its author cannot write Detached.
// Holding the `gil` lock there would starve the thread that is initialising the static, so that
// variant is linked with --wrap, which sends the compiler's guard calls here.
#include <atomic>
#include <cstdint>

#include <ftgc/detail/context.h>

#include "threads/attachment.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" int __real___cxa_guard_acquire(uint32_t* guard);

extern "C" int __wrap___cxa_guard_acquire(uint32_t* guard) {
  // Zero means that nobody has begun, and no other attached thread can begin meanwhile.
  if (!ftgc::detail::self.attached() ||
      std::atomic_ref(*guard).load(std::memory_order_relaxed) == 0) {
    return __real___cxa_guard_acquire(guard);
  }
  const ftgc::detail::Waiting waiting;
  return __real___cxa_guard_acquire(guard);
}
// NOLINTEND(bugprone-reserved-identifier)
