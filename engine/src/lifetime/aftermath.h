#pragma once

#include <ftgc/detail/watch.h>

#include "lifetime/actions.h"

namespace ftgc::detail {

// What is left to do for dead objects once their weak references are null. All of it can run user
// code, so it waits until after the pause.
struct Aftermath {
  bool any() const { return expired != nullptr || actions.ever_used(); }

  // Weak containers let go of the entries, and then the actions run.
  void run() noexcept {
    while (expired != nullptr) {
      const WatchHolder watch(std::exchange(expired, expired->next));
      watch->watcher->sweep(*watch);
    }
    actions.run_newest_first();
  }

  Watch* expired = nullptr;
  ActionList actions;
};

}  // namespace ftgc::detail
