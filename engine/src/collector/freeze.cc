#include <ftgc/control.h>

#include "collector/dispatch.h"
#include "lifetime/frozen.h"
#include "memory/arena.h"
#include "memory/heap.h"
#include "memory/layout.h"

namespace ftgc {

using namespace detail;

size_t freeze() {
  size_t added = 0;
  with_world_stopped("freeze()", [&] {
    arena().for_each_page([&](Page& page) {
      if (page.frozen || !is_collectable(page)) return;
      int32_t live = 0;
      for_each_live(page, [&](Header* object) {
        ++live;
        if (object->has(flag::frozen | flag::immortal)) return;
        object->shared().fetch_or(flag::frozen, std::memory_order_relaxed);
        object->set_age(object->shared().load(std::memory_order_relaxed), oldest_age);
        ++added;
      });
      // Not if it can gain an object unnoticed: it is current, or a constructor may be running.
      // Nor if it holds weak containers, whose values depend on keys that are not frozen.
      page.frozen =
          page.refile_at != never_refile && live == page.used && page.type->watcher == nullptr;
    });
    frozen_objects += added;
  });
  return added;
}

void unfreeze() {
  with_world_stopped("unfreeze()", [] {
    frozen_objects = 0;
    arena().for_each_page([](Page& page) {
      page.frozen = false;
      if (!is_collectable(page)) return;
      for_each_live(page, [](Header* object) {
        if (object->has(flag::frozen))
          object->shared().fetch_and(~flag::frozen, std::memory_order_relaxed);
      });
    });
  });
}

}  // namespace ftgc
