// Threads under the interpreter.
#pragma once

#include <Python.h>

#include <cstddef>

namespace bench::cpython {

// This thread's objects. It is added to the process's total whenever the thread detaches.
struct Tally {
  std::size_t made = 0;
  std::size_t freed = 0;
};

// The default model in a loaded module would cost a call for each object.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local Tally tally;

// Exact while all other threads are detached.
std::size_t live_objects();

// A thread keeps its state until it ends, so a task that attaches does not pay for a new one.
void attach();
void detach();

template <bool attached>
class Scope {
 public:
  Scope() : changed_((PyThreadState_GetUnchecked() != nullptr) != attached) {
    if (changed_) attached ? attach() : detach();
  }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() {
    if (changed_) attached ? detach() : attach();
  }

 private:
  bool changed_;
};

// It detaches while it waits.
class Mutex {
 public:
  void lock() { PyMutex_Lock(&mutex_); }
  void unlock() { PyMutex_Unlock(&mutex_); }

 private:
  PyMutex mutex_{};
};

}  // namespace bench::cpython
