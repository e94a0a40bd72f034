#include "bench/runtimes/cpython/threads.h"

#include <atomic>
#include <utility>

#include "bench/runtimes/cpython/interpreter.h"
#include "bench/runtimes/cpython/ref.h"

namespace bench::cpython {
namespace {

std::atomic<std::size_t> total = 0;

// `made` keeps rising, because it also paces the eval breaker.
void hand_in_tally() {
  const std::size_t balance = tally.made - std::exchange(tally.freed, tally.made);
  if (balance != 0) total += balance;
}

class Membership {
 public:
  Membership() { require(state_ != nullptr); }
  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;

  ~Membership() {
    PyEval_RestoreThread(state_);
    PyThreadState_Clear(state_);
    hand_in_tally();
    PyThreadState_DeleteCurrent();
  }

 private:
  PyThreadState* state_ = PyThreadState_New(PyInterpreterState_Main());
};

}  // namespace

std::size_t live_objects() {
  check_eval_breaker();  // for the deaths that other threads have queued
  hand_in_tally();
  return total;
}

void attach() {
  if (PyGILState_GetThisThreadState() == nullptr) {
    thread_local const Membership membership;
  }
  PyEval_RestoreThread(PyGILState_GetThisThreadState());
}

void detach() {
  hand_in_tally();
  PyEval_SaveThread();
}

}  // namespace bench::cpython
