// ftgc, in whichever variant is being compiled.
#pragma once

#include <ftgc/ftgc.h>

#include <functional>
#include <memory>
#include <utility>

#include "bench/harness/runtime.h"
#include "bench/runtimes/ftgc/tables.h"

namespace bench {

struct Ftgc {
  static constexpr std::string_view name = ftgc::variant;

  using Object = ftgc::Object;
  using WeakTarget = ftgc::Object;
  using Tracer = ftgc::Tracer;
  using Attached = ftgc::Attached;
  using Detached = ftgc::Detached;
  using NoCollect = ftgc::NoCollect;
  using Mutex = ftgc::Mutex;

  template <class T>
  using Ref = ftgc::Ref<T>;
  template <class T>
  using Root = ftgc::Ref<T>;
  template <class T>
  using AtomicRef = ftgc::AtomicRef<T>;
  template <class T>
  using Weak = ftgc::Weak<T>;
  template <class T>
  using ArrayAllocator = std::allocator<T>;
  template <class T>
  using VectorAllocator = std::allocator<T>;

  using Borrow = ftgc::Borrow;
  template <class T>
  using List = FtgcList<T>;
  template <class T>
  using IntDict = FtgcMap<ftgc::Dict<std::size_t, T>, T, std::identity{}>;
  template <class T>
  using StrDict = FtgcMap<ftgc::Dict<ftgc::Ref<ftgc::Str>, T>, T, interned_key>;

  template <class T, class... Arguments>
  [[gnu::always_inline]] static Ref<T> make(Arguments&&... arguments) {
    return ftgc::make<T>(std::forward<Arguments>(arguments)...);
  }
  template <class T, class Base>
  static Ref<T> downcast(Ref<Base> ref) {
    return ftgc::cast<T>(std::move(ref));
  }

  static void make_immortal(const auto& ref) { ftgc::make_immortal(ref); }
  static void defer_counts(const auto& ref) { ftgc::defer_counts(ref); }
  static std::size_t use_count(const auto& ref) { return ftgc::refcount(ref); }

  static void safepoint() { ftgc::safepoint(); }
  static void collect() { ftgc::collect(); }
  static std::size_t live_objects() { return ftgc::stats().live_objects; }
};

// A part that stopped matching would otherwise drop its workloads without a word.
static_assert(Immortalizing<Ftgc> && Deferring<Ftgc> && Enumerating<Ftgc> && HasList<Ftgc> &&
              HasStrDict<Ftgc>);

}  // namespace bench
