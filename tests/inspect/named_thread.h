#pragma once

#include <pthread.h>
#include <unistd.h>

#include "support/support.h"

namespace ftgc::test {

// Collects while a thread with this name is running. Returns the id of that thread too.
inline std::pair<Collection, int> collect_beside(const char* name) {
  Event started, collected;
  int id = 0;
  Thread other([&] {
    pthread_setname_np(pthread_self(), name);
    id = gettid();
    started.set();
    collected.poll();
  });
  started.wait();
  const Collection collection = collect();
  collected.set();
  other.join();
  return {collection, id};
}

}  // namespace ftgc::test
