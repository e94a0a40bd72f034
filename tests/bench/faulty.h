// A runtime that goes wrong on request. It also claims to collect cycles, and never does.
#pragma once

#include <atomic>
#include <memory>
#include <type_traits>
#include <vector>

#include "bench/runtimes/shared_ptr/adapter.h"

namespace bench {

enum class Fault { none, leaks, forgets_fields, loses_weak_targets, confuses_keys };

struct Faulty : SharedPtr {
  static inline Fault fault = Fault::none;
  static inline std::atomic<std::size_t> live = 0;
  static inline std::atomic<std::shared_ptr<void>> leaked;

  struct Object {
    Object() { ++live; }
    Object(const Object&) = delete;
    ~Object() { --live; }
  };
  using WeakTarget = Object;
  using NoCollect = std::monostate;

  template <class T>
  struct Weak {
    explicit Weak(const Ref<T>& strong) : target(strong) {}
    Ref<T> lock() const { return fault == Fault::loses_weak_targets ? nullptr : target.lock(); }
    std::weak_ptr<T> target;
  };

  template <class T>
  struct IntDict : SharedPtr::IntDict<T> {
    Ref<T> get(std::size_t key) const {
      return SharedPtr::IntDict<T>::get(fault == Fault::confuses_keys ? 0 : key);
    }
  };

  template <class T, class... Arguments>
  static Ref<T> make(Arguments&&... arguments) {
    if constexpr (std::is_default_constructible_v<T>) {
      if (fault == Fault::forgets_fields) return std::make_shared<T>();
    }
    if (fault == Fault::leaks && !leaked.load()) leaked = std::make_shared<Object>();
    return std::make_shared<T>(std::forward<Arguments>(arguments)...);
  }

  static void collect() {}
  static std::size_t live_objects() { return live; }
};

}  // namespace bench
