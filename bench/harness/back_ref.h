// A link that closes a cycle, such as a child's to its parent, as a programmer would write it for
// each runtime: strong where cycles are collected, and weak where they would leak.
#pragma once

#include "bench/harness/runtime.h"

namespace bench {

template <Runtime R, class T>
class BackRef {
 public:
  BackRef() = default;
  explicit BackRef(const Ref<R, T>& target) : link_(target) {}

  Ref<R, T> lock() const {
    if constexpr (Collecting<R>) {
      return link_;
    } else {
      return link_.lock();
    }
  }

  void trace(Tracer<R>& visit) { visit(link_); }

 private:
  std::conditional_t<Collecting<R>, Ref<R, T>, Weak<R, T>> link_;
};

}  // namespace bench
