// Each runtime's own lists and maps.
#include "bench/containers/read.h"
#include "bench/containers/weak_array.h"
#include "bench/containers/write.h"
#include "bench/suites/suites.h"
#include BENCH_ADAPTER_HEADER

namespace bench {
namespace {

template <Runtime R>
Suite lists() {
  if constexpr (HasList<R>) {
    using T = List<R, Node<R>>;
    return {
        on_table("list_get", "Read a list at random indices", 5e6, read_table<R, T>),
        on_table("list_peek", "As list_get, without counting where that is safe", 10e6,
                 read_table<R, T, Reads::borrowed>),
        on_table("list_set", "Store a new node over an element of a list", 1e6,
                 update_table<R, T, 1>),
        on_elements("list_append", "Fill an empty list", 2e6, fill_table<R, T>),
        iterating<R, T>("list_iterate", "Visit a list in order"),
    };
  } else {
    return {};
  }
}

template <Runtime R>
Suite integer_maps() {
  using T = IntDict<R, Node<R>>;
  Suite suite = {
      on_table("dict_get_int", "Read a map by random integers", 5e6, read_table<R, T>),
      on_table("dict_peek_int", "As dict_get_int, without counting where that is safe", 5e6,
               read_table<R, T, Reads::borrowed>),
      on_table("dict_read_mostly", "As dict_get_int, but one request in 64 stores a new node", 3e6,
               update_table<R, T, 64>),
      on_table("dict_set", "Store a new node over a value of a map", 1e6, update_table<R, T, 1>),
      on_elements("dict_insert", "Fill an empty map", 1e6, fill_table<R, T>),
  };
  if constexpr (Iterable<T, R>) suite.push_back(iterating<R, T>("dict_iterate", "Visit a map"));
  return suite;
}

template <Runtime R>
Suite string_maps() {
  if constexpr (HasStrDict<R>) {
    using T = StrDict<R, Node<R>>;
    return {
        on_table("dict_get_str", "Read a map by random interned strings", 5e6, read_table<R, T>),
        on_table("dict_peek_str", "As dict_get_str, without counting where that is safe", 5e6,
                 read_table<R, T, Reads::borrowed>),
    };
  } else {
    return {};
  }
}

}  // namespace

Suite containers_suite() {
  return joined({lists<BENCH_ADAPTER>(),
                 integer_maps<BENCH_ADAPTER>(),
                 string_maps<BENCH_ADAPTER>(),
                 {on_table("weak_upgrade", "Upgrade weak references at random places in an array",
                           5e6, read_table<BENCH_ADAPTER, WeakArray<BENCH_ADAPTER>>)}});
}

}  // namespace bench
