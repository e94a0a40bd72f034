// CPython through its C API, with no bytecode in any measured loop.
#pragma once

#include <Python.h>

#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "bench/runtimes/cpython/tables.h"
#include "bench/runtimes/cpython/type.h"

// Exported by 3.14, but declared only in its internal headers.
extern "C" PyAPI_FUNC(void) _Py_SetImmortal(PyObject*);  // NOLINT: the name is CPython's

namespace bench {

struct CPython {
  static constexpr std::string_view name =
      cpython::free_threaded ? "cpython-3.14t" : "cpython-3.14";

  using Object = cpython::Object;
  using WeakTarget = cpython::WeakTarget;
  using Tracer = cpython::Tracer;
  using Attached = cpython::Scope<true>;
  using Detached = cpython::Scope<false>;
  using Mutex = cpython::Mutex;

  class NoCollect {
   public:
    NoCollect() = default;
    NoCollect(const NoCollect&) = delete;
    NoCollect& operator=(const NoCollect&) = delete;
    ~NoCollect() {
      if (was_enabled_) PyGC_Enable();
    }

   private:
    int was_enabled_ = PyGC_Disable();
  };

  // The interpreter's own, as its lists use.
  template <class T>
  struct ArrayAllocator {
    using value_type = T;

    ArrayAllocator() = default;
    template <class U>
    ArrayAllocator(const ArrayAllocator<U>& /*other*/) {}
    bool operator==(const ArrayAllocator&) const = default;

    T* allocate(std::size_t count) {
      if (void* const memory = PyMem_Malloc(count * sizeof(T))) return static_cast<T*>(memory);
      throw std::bad_alloc();
    }
    void deallocate(T* memory, std::size_t /*count*/) { PyMem_Free(memory); }
  };
  template <class T>
  using VectorAllocator = std::allocator<T>;

  template <class T>
  using Ref = cpython::Ref<T>;
  template <class T>
  using Root = cpython::Root<T>;
  template <class T>
  using AtomicRef = cpython::AtomicRef<T>;
  template <class T>
  using Weak = cpython::Weak<T>;
  template <class T>
  using List = cpython::List<T>;
  template <class T>
  using IntDict = cpython::Dict<T, cpython::integer_key>;
  template <class T>
  using StrDict = cpython::Dict<T, cpython::interned_key>;

  template <class T, class... Arguments>
  [[gnu::always_inline]] static Ref<T> make(Arguments&&... arguments) {
    constexpr std::size_t objects_between_polls = 512;
    if (cpython::tally.made % objects_between_polls == 0) safepoint();
    return cpython::Type<T>::make(std::forward<Arguments>(arguments)...);
  }
  template <class T, class Base>
  static Ref<T> downcast(Ref<Base> ref) {
    return Ref<T>::adopt(static_cast<T*>(ref.take()));
  }

  static void make_immortal(const auto& ref) { _Py_SetImmortal(ref.object()); }
#ifdef Py_GIL_DISABLED
  static void defer_counts(const auto& ref) {
    PyUnstable_Object_EnableDeferredRefcount(ref.object());  // which leaves an untraced one alone
  }
#endif
  static std::size_t use_count(const auto& ref) {
    return static_cast<std::size_t>(Py_REFCNT(ref.object()));
  }

  static void safepoint() { cpython::check_eval_breaker(); }
  static void collect() { cpython::collect_all(); }
  static std::size_t live_objects() { return cpython::live_objects(); }
};

static_assert(Immortalizing<CPython> && Collecting<CPython> && Enumerating<CPython> &&
              HasList<CPython> && HasStrDict<CPython> &&
              Deferring<CPython> == cpython::free_threaded);

}  // namespace bench
