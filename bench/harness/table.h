// What a workload may ask of a runtime's own containers. Lists and maps look alike from here, so
// that one workload serves for all of them. A table lives on a stack, never in an object.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>

#include "bench/harness/runtime.h"

namespace bench {

// Every runtime has an IntDict. It is a Writable whose keys are made from any indices, in any
// order, and its `get` gives null for one that is absent.
template <class R, class T>
using IntDict = typename R::template IntDict<T>;

template <class R, class T>
using List = typename R::template List<T>;

// Its keys are interned strings, with the text of `key_text`.
template <class R, class T>
using StrDict = typename R::template StrDict<T>;

template <class R>
concept HasList = Runtime<R> && requires { typename List<R, typename R::Object>; };

template <class R>
concept HasStrDict = Runtime<R> && requires { typename StrDict<R, typename R::Object>; };

// Objects by key, for any number of threads to read. `key(i)` makes the key of the i-th element,
// and `add` takes them in that order.
template <class T, class R>
concept Table = Runtime<R> && std::default_initializable<T> &&
                requires(T table, typename T::Key key, Ref<R, typename T::Element> element) {
                  { T::key(std::size_t{}) } -> std::same_as<typename T::Key>;
                  table.add(key, element);
                  { table.get(key) } -> std::same_as<decltype(element)>;
                };

// `set` replaces an element while other threads read and write.
template <class T, class R>
concept Writable = Table<T, R> && requires(T table, typename T::Key key) {
  table.set(key, table.get(key));
  { table.size() } -> std::same_as<std::size_t>;
};

// Can be read without counting, and safely, in the scope of an `R::Borrow`.
template <class T, class R>
concept Peekable =
    Table<T, R> && requires(T table, const typename R::Borrow& scope, typename T::Key key) {
      { table.peek(scope, key) } -> std::same_as<typename T::Element*>;
    };

// `for_each` would be safe if other threads wrote meanwhile.
template <class T, class R>
concept Iterable = Table<T, R> && requires(T table, void (*visit)(typename T::Element*)) {
  table.for_each(visit);
};

inline std::string key_text(std::size_t index) { return "key" + std::to_string(index); }

// For a table whose keys are the indices themselves.
struct KeyedByIndex {
  using Key = std::size_t;
  static Key key(std::size_t index) { return index; }
};

}  // namespace bench
