// The Boehm-Demers-Weiser conservative collector.
#pragma once

#include <mutex>
#include <type_traits>
#include <utility>
#include <variant>

#include "bench/runtimes/boehm/refs.h"
#include "bench/runtimes/concurrent_dict.h"

namespace bench {

struct Boehm {
  static constexpr std::string_view name = "boehm";

  struct Object {};
  struct Tracer {
    void operator()(const auto&... /*fields*/) const {}
  };
  using WeakTarget = Object;
  using Mutex = std::mutex;
  using Detached = std::monostate;  // A signal stops a thread wherever it is.

  struct Attached {
    Attached() {
      if (boehm::free_lists == nullptr) boehm::join();
    }
  };

  struct NoCollect {
    NoCollect() { GC_disable(); }
    NoCollect(const NoCollect&) = delete;
    NoCollect& operator=(const NoCollect&) = delete;
    ~NoCollect() { GC_enable(); }
  };

  template <class T>
  using Ref = boehm::Ref<T>;
  template <class T>
  using Root = boehm::Root<T>;
  template <class T>
  using AtomicRef = boehm::AtomicRef<T>;
  template <class T>
  using Weak = boehm::Weak<T>;
  template <class T>
  using ArrayAllocator = boehm::ArrayAllocator<T>;
  template <class T>
  using VectorAllocator = boehm::RootAllocator<T>;
  template <class T>
  using IntDict = ConcurrentDict<T, Ref<T>, boehm::RootAllocator>;

  template <class T, class... Arguments>
  [[gnu::always_inline]] static Ref<T> make(Arguments&&... arguments) {
    static_assert(alignof(T) <= boehm::granule);
    // An Array or a Weak has a destructor, and a pointer that `trace` does not report.
    constexpr bool has_pointers = Traced<T, Boehm> || !std::is_trivially_destructible_v<T>;
    void* const cell = has_pointers ? boehm::allocate_scanned<sizeof(T)>()
                                    : boehm::checked(GC_malloc_atomic(sizeof(T)));
    return Ref<T>(new (cell) T(std::forward<Arguments>(arguments)...));
  }
  template <class T, class Base>
  static Ref<T> downcast(Ref<Base> ref) {
    return Ref<T>(static_cast<T*>(ref.get()));
  }

  static void safepoint() {}
  static void collect() { boehm::collect(); }
};

static_assert(Collecting<Boehm>);

}  // namespace bench
