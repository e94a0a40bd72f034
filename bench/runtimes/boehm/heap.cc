#include "bench/runtimes/boehm/heap.h"

#include <stdexcept>

namespace bench::boehm {
namespace {

class Membership {
 public:
  Membership() : registered_here_(!GC_thread_is_registered()) {
    GC_stack_base stack{};
    if (registered_here_ &&
        (GC_get_stack_base(&stack) != GC_SUCCESS || GC_register_my_thread(&stack) != GC_SUCCESS)) {
      throw std::runtime_error("the collector refused a thread");
    }
    free_lists = RootAllocator<void*>().allocate(largest_listed / granule + 1);
  }
  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;

  ~Membership() {
    GC_free(static_cast<void*>(std::exchange(free_lists, nullptr)));
    if (registered_here_) GC_unregister_my_thread();
  }

 private:
  bool registered_here_;
};

}  // namespace

void join() { thread_local const Membership membership; }

void collect() {
  int scopes = 0;
  for (; GC_is_disabled(); ++scopes) GC_enable();
  GC_gcollect();
  for (; scopes > 0; --scopes) GC_disable();
}

}  // namespace bench::boehm
