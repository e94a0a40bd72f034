// Turns a workload's `trace` into tp_traverse and tp_clear.
#pragma once

#include <Python.h>

#include <ranges>

#include "bench/runtimes/cpython/refs.h"

namespace bench::cpython {

class Tracer {
 public:
  // Without a visitor, it clears each reference.
  Tracer() = default;
  Tracer(visitproc visit, void* argument) : visit_(visit), argument_(argument) {
    if (visit == nullptr) __builtin_unreachable();  // so that `field` has no branch to take
  }

  void operator()(auto&... fields) { (field(fields), ...); }

  // The first complaint of the visitor, or zero.
  int result() const { return result_; }

 private:
  template <class T>
  void field(Ref<T>& ref) {
    if (visit_) return report(ref.get());
    ref = nullptr;
  }

  template <class T>
  void field(AtomicRef<T>& ref) {
    if (visit_) return report(ref.get());
    ref.store(nullptr);
  }

  template <class T>
  void field(Weak<T>& /*weak*/) {}

  template <class Part>
  void field(Part& part) {
    if constexpr (std::ranges::range<Part>) {
      for (auto& element : part) field(element);
    } else {
      part.trace(*this);
    }
  }

  void report(void* body) {
    if (body != nullptr && result_ == 0) result_ = visit_(header_of(body), argument_);
  }

  visitproc visit_ = nullptr;
  void* argument_ = nullptr;
  int result_ = 0;
};

}  // namespace bench::cpython
