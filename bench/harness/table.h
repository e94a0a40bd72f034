// What a workload may ask of a runtime's containers. Lists and maps look alike from here, so that
// each workload serves for all of them.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>

#include "bench/harness/runtime.h"

namespace bench {

// Nodes by key, for any number of threads to read. `key(i)` makes the key of the i-th element, and
// `add` takes them in that order.
template <class T, class R>
concept Table = Runtime<R> && std::default_initializable<T> &&
                requires(T table, const typename T::Key& key, const typename R::Ref& node) {
                  { T::key(std::size_t{}) } -> std::same_as<typename T::Key>;
                  table.add(key, node);
                  { table.get(key) } -> std::same_as<typename R::Ref>;
                };

// `set` replaces an element while other threads read and write.
template <class T, class R>
concept Writable = Table<T, R> && requires(T table, const typename T::Key& key) {
  table.set(key, R::make());
  { table.size() } -> std::same_as<std::size_t>;
};

// Can be read without counting, and safely, in the scope of an `R::Borrow`.
template <class T, class R>
concept Peekable =
    Table<T, R> && requires(T table, const typename R::Borrow& scope, const typename T::Key& key) {
      { table.peek(scope, key) } -> std::same_as<typename R::Node*>;
    };

// `for_each` would be safe if other threads wrote meanwhile.
template <class T, class R>
concept Iterable =
    Table<T, R> && requires(T table, void (*visit)(typename R::Node*)) { table.for_each(visit); };

template <class R>
concept HasList = Writable<typename R::List, R> && Iterable<typename R::List, R>;

template <class R>
concept HasIntDict = Writable<typename R::IntDict, R>;

// Its keys are interned strings, with the text of `key_text`.
template <class R>
concept HasStrDict = Table<typename R::StrDict, R>;

template <class R>
concept HasAllTables =
    HasList<R> && HasIntDict<R> && Iterable<typename R::IntDict, R> && HasStrDict<R>;

inline std::string key_text(std::size_t index) { return "key" + std::to_string(index); }

// For a table whose keys are the indices themselves.
struct KeyedByIndex {
  using Key = std::size_t;
  static Key key(std::size_t index) { return index; }
};

}  // namespace bench
