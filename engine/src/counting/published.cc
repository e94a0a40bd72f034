#include <ftgc/attach.h>
#include <ftgc/collect.h>
#include <ftgc/detail/reading.h>
#include <ftgc/ref.h>

namespace ftgc::detail {

void publish_slow(Header* object) noexcept {
  // Relaxed: the store that makes the object findable releases this too.
  object->shared().fetch_or(flag::published | flag::touched, std::memory_order_relaxed);
}

Header* retain_found_slow(Header* (*find)(const void*), const void* argument, Slot kind) {
  const NoCollect no_deaths;  // as for a plain copy
  const Attached attached;
  for (;;) {
    Ref<Object> stale;  // released after the Reading
    const Reading reading;
    Header* object = find(argument);
    if (object == nullptr) return nullptr;

    if (Scheme::try_retain_published(object)) {
      stale = Access::adopt<Object>(object);
      // A dead object has a count again while its finalizer runs, but has left every slot first.
      if (!object->has(flag::finalized) || find(argument) == object) return Access::take(stale);
    } else if (kind == Slot::weak && find(argument) == object) {
      return nullptr;  // the thread that ended it is about to empty the slot
    }
  }
}

}  // namespace ftgc::detail
