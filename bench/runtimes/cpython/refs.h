// Roots, weak references and atomic references to Python objects.
#pragma once

#include <Python.h>

#include <atomic>
#include <utility>

#include "bench/runtimes/cpython/interpreter.h"
#include "bench/runtimes/cpython/ref.h"

namespace bench::cpython {

template <class T>
class Root {
 public:
  explicit Root(Ref<T> ref) : ref_(std::move(ref)) {
    if (ref_) require(PySet_Add(roots(), ref_.object()) == 0);
  }
  Root(const Root&) = delete;
  Root& operator=(const Root&) = delete;
  ~Root() {
    if (ref_) PySet_Discard(roots(), ref_.object());
  }

  T* get() const { return ref_.get(); }
  T* operator->() const { return get(); }

 private:
  Ref<T> ref_;
};

template <class T>
class Weak {
 public:
  Weak() = default;
  Weak(const Ref<T>& target) {
    if (target) weak_ = checked(PyWeakref_NewRef(target.object(), nullptr));
  }

  Ref<T> lock() const {
    PyObject* target = nullptr;
    if (weak_) PyWeakref_GetRef(weak_.object(), &target);
    return Ref<T>::steal(target);
  }

 private:
  Handle weak_;
};

// Read without a lock, as the interpreter reads a slot: try to count the object, then see that it
// is still there. Its allocator keeps a freed object's count readable until every thread has passed
// the eval breaker.
template <class T>
class AtomicRef {
 public:
  AtomicRef() = default;
  explicit AtomicRef(Ref<T> initial) { store(std::move(initial)); }
  AtomicRef(const AtomicRef&) = delete;
  AtomicRef& operator=(const AtomicRef&) = delete;
  ~AtomicRef() { Ref<T>::adopt(get()); }

  T* get() const { return target_.load(std::memory_order_acquire); }

  Ref<T> load() const {
    while (T* const seen = get()) {
      if constexpr (!free_threaded) return Ref<T>::steal(Py_NewRef(header_of(seen)));
      if (PyUnstable_TryIncRef(header_of(seen))) {
        if (auto counted = Ref<T>::adopt(seen); seen == get()) return counted;
      }
    }
    return {};
  }

  void store(Ref<T> desired) { exchange(std::move(desired)); }

  Ref<T> exchange(Ref<T> desired) {
    if constexpr (free_threaded) {
      if (desired) PyUnstable_EnableTryIncRef(desired.object());
      return Ref<T>::adopt(target_.exchange(desired.take(), std::memory_order_acq_rel));
    } else {
      T* const old = get();
      target_.store(desired.take(), std::memory_order_relaxed);
      return Ref<T>::adopt(old);
    }
  }

 private:
  std::atomic<T*> target_ = nullptr;
};

}  // namespace bench::cpython
