// What a workload may ask of a memory manager. An adapter is a struct of types and static
// functions, so every call inlines and no runtime pays for the abstraction.
//
// A workload declares its own objects, once for all runtimes:
//
//   template <Runtime R>
//   struct Element : R::Object {
//     void trace(Tracer<R>& visit) { visit(first, rest); }  // none if it holds no reference
//     Ref<R, Element> first;
//     Array<R, Ref<R, Element>> rest;
//   };
//
// These rules let a conservative collector take part:
// - An object has one base and nothing virtual.
// - It owns memory only through an Array, since its destructor may never run.
// - A Ref or a Weak lives on a stack, or in an object, an Array, a Vector or a Root: never in plain
//   `new` memory.
// - A move may leave its source as it was, and a Ref on a stack may lapse after its last use.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace bench {

// An owning reference, null by default, with `get`, `->`, `*`, `==` and a test for null. It
// converts to a reference to a base. A plain pointer borrows the object at no cost.
template <class R, class T>
using Ref = typename R::template Ref<T>;

// Holds a long-lived structure, wherever the runtime finds that cheapest. It has `get` and `->`.
template <class R, class T>
using Root = typename R::template Root<T>;

// A reference that threads may race on, with `load`, `store` and `exchange`.
template <class R, class T>
using AtomicRef = typename R::template AtomicRef<T>;

// Has `lock`, and is not traced. Its target derives from `R::WeakTarget` in place of `R::Object`.
template <class R, class T>
using Weak = typename R::template Weak<T>;

// References or bytes that belong to an object.
template <class R, class Element>
using Array = std::vector<Element, typename R::template ArrayAllocator<Element>>;

// References, or structs with references in them, that belong to no object.
template <class R, class Element>
using Vector = std::vector<Element, typename R::template VectorAllocator<Element>>;

// `visit(a, b, ...)` takes Refs, AtomicRefs, structs with a `trace`, and ranges of those.
template <class R>
using Tracer = typename R::Tracer;

// For adapters whose `Object` has no `trace` of its own.
template <class T, class R>
concept Traced = requires(T& object, Tracer<R>& visit) { object.trace(visit); };

// | Member   | Meaning                                                                 |
// |----------|-------------------------------------------------------------------------|
// | Object   | The base of a workload's objects.                                       |
// | Attached | A scope in which a thread may use the heap.                             |
// | Detached | A scope in which it may block. Scopes of both kinds nest in any order.  |
// | Mutex    | For `std::lock_guard` on an attached thread. It may lie in an object.   |
//
// `make` gives other threads and the collector their turn by itself. A long loop that makes nothing
// calls `safepoint`.
template <class R>
concept Runtime = requires(typename R::Mutex mutex) {
  { R::name } -> std::convertible_to<std::string_view>;
  typename Tracer<R>;
  typename Root<R, typename R::Object>;
  typename AtomicRef<R, typename R::Object>;
  typename Weak<R, typename R::WeakTarget>;
  typename Array<R, char>;
  typename Vector<R, char>;
  requires std::semiregular<Ref<R, typename R::Object>>;
  requires std::default_initializable<typename R::Attached>;
  requires std::default_initializable<typename R::Detached>;
  mutex.lock();
  R::safepoint();
};

template <Runtime R, class T, class... Arguments>
[[gnu::always_inline]] inline Ref<R, T> make(Arguments&&... arguments) {
  return R::template make<T>(std::forward<Arguments>(arguments)...);
}

// From a reference to a base of an object that is known to be a T.
template <Runtime R, class T>
Ref<R, T> downcast(auto&& ref) {
  return R::template downcast<T>(std::forward<decltype(ref)>(ref));
}

// The rest is optional. A runtime runs the workloads, and the checks, that it has the means for.

// An object outside a cycle dies when its last reference does, or soon after.
template <class R>
concept Counting = Runtime<R> && requires(const Ref<R, typename R::Object>& ref) {
  { R::use_count(ref) } -> std::same_as<std::size_t>;
};

template <class R>
concept Immortalizing =
    Counting<R> && requires(const Ref<R, typename R::Object>& ref) { R::make_immortal(ref); };

// Frees cycles. `NoCollect` is a scope without automatic collections; `collect` works inside it.
template <class R>
concept Collecting =
    Runtime<R> && std::default_initializable<typename R::NoCollect> && requires { R::collect(); };

// Can spare a hot object's count without making it immortal. It may then need a collection to die.
template <class R>
concept Deferring = Counting<R> && Collecting<R> &&
                    requires(const Ref<R, typename R::Object>& ref) { R::defer_counts(ref); };

// Knows exactly how many objects are not yet freed. Never timed, so it may walk the heap.
template <class R>
concept Enumerating = Runtime<R> && requires {
  { R::live_objects() } -> std::same_as<std::size_t>;
};

}  // namespace bench
