// References under a conservative collector: plain pointers to the start of an object.
#pragma once

#include <atomic>
#include <concepts>
#include <vector>

#include "bench/runtimes/boehm/heap.h"
#include "bench/runtimes/pointer.h"

namespace bench::boehm {

template <class T>
struct Ref : Pointer<T> {
  Ref() = default;
  Ref(std::nullptr_t) {}
  explicit Ref(T* target) : Pointer<T>(target) {}
  template <std::derived_from<T> U>
  Ref(const Ref<U>& other) : Pointer<T>(other.get()) {}
};

// On a stack, the compiler could forget the pointer while the structure should still be alive.
template <class T>
class Root {
 public:
  explicit Root(Ref<T> target) : cell_(1, target) {}
  T* get() const { return cell_.front().get(); }
  T* operator->() const { return get(); }

 private:
  std::vector<Ref<T>, RootAllocator<Ref<T>>> cell_;
};

template <class T>
class AtomicRef {
 public:
  AtomicRef() = default;
  explicit AtomicRef(Ref<T> initial) : target_(initial.get()) {}

  Ref<T> load() const { return Ref<T>(target_.load(std::memory_order_acquire)); }
  void store(Ref<T> desired) { target_.store(desired.get(), std::memory_order_release); }
  Ref<T> exchange(Ref<T> desired) {
    return Ref<T>(target_.exchange(desired.get(), std::memory_order_acq_rel));
  }

 private:
  std::atomic<T*> target_ = nullptr;
};

// Copies share one disappearing link, in a cell that the collector does not scan.
template <class T>
class Weak {
 public:
  Weak() = default;
  Weak(const Ref<T>& target) {
    if (!target) return;
    link_ = static_cast<void**>(checked(GC_malloc_atomic(sizeof(void*))));
    *link_ = target.get();
    if (GC_general_register_disappearing_link(link_, target.get()) != GC_SUCCESS) {
      throw std::bad_alloc();
    }
  }
  Weak(const Weak&) = default;
  Weak& operator=(const Weak&) = default;
  ~Weak() {}  // Not trivial, so that an object with one is scanned.

  // Links are cleared after the world has restarted, so a read needs the collector's lock.
  Ref<T> lock() const {
    if (link_ == nullptr) return {};
    const auto read = [](void* link) { return *static_cast<void**>(link); };
    return Ref<T>(static_cast<T*>(GC_call_with_alloc_lock(read, static_cast<void*>(link_))));
  }

 private:
  void** link_ = nullptr;
};

}  // namespace bench::boehm
