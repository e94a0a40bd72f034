#include <ftgc/attach.h>
#include <ftgc/detail/reading.h>

namespace ftgc::detail {

void publish_slow(Header* object) noexcept {
  // Relaxed: the store that makes the object findable releases this too.
  object->shared().fetch_or(flag::published | flag::touched, std::memory_order_relaxed);
}

Header* load_counted_slow(const std::atomic<Header*>& slot, Slot kind) noexcept {
  if (slot.load(std::memory_order_acquire) == nullptr) return nullptr;
  const Attached attached;
  for (;;) {
    Header* object = nullptr;
    bool retained = false;
    {
      const Reading reading;
      object = slot.load(std::memory_order_acquire);
      if (object == nullptr) return nullptr;
      retained = Scheme::try_retain_published(object);
    }
    if (retained) {
      // A dead object has a count again while its finalizer runs, but has left every slot first.
      if (!object->has(flag::finalized) || slot.load(std::memory_order_acquire) == object) {
        return object;
      }
      release(object);
    }
    // A strong slot has a new value by now. A weak one has been emptied, or is about to be.
    if (kind == Slot::weak) return nullptr;
  }
}

}  // namespace ftgc::detail
