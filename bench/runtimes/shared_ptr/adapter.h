// What a C++ program would use without a collector.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <variant>

#include "bench/runtimes/concurrent_dict.h"

namespace bench {

struct SharedPtr {
  static constexpr std::string_view name = "shared_ptr";

  struct Object {};
  struct Tracer {
    void operator()(const auto&... /*fields*/) const {}
  };
  using WeakTarget = Object;
  using Attached = std::monostate;
  using Detached = std::monostate;
  using Mutex = std::mutex;

  template <class T>
  using Ref = std::shared_ptr<T>;
  template <class T>
  using Root = std::shared_ptr<T>;
  template <class T>
  using AtomicRef = std::atomic<std::shared_ptr<T>>;
  template <class T>
  using Weak = std::weak_ptr<T>;
  template <class T>
  using ArrayAllocator = std::allocator<T>;
  template <class T>
  using VectorAllocator = std::allocator<T>;
  template <class T>
  using IntDict = ConcurrentDict<T, Ref<T>, std::allocator>;

  template <class T, class... Arguments>
  static Ref<T> make(Arguments&&... arguments) {
    return std::make_shared<T>(std::forward<Arguments>(arguments)...);
  }
  template <class T, class Base>
  static Ref<T> downcast(Ref<Base> ref) {
    return std::static_pointer_cast<T>(std::move(ref));
  }

  static std::size_t use_count(const auto& ref) {
    return static_cast<std::size_t>(ref.use_count());
  }
  static void safepoint() {}
};

static_assert(Counting<SharedPtr>);

}  // namespace bench
