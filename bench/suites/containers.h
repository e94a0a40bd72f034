// The workloads of `ftgc containers` that a peer may run too.
#pragma once

#include "bench/containers/read.h"
#include "bench/containers/weak_array.h"
#include "bench/containers/write.h"
#include "bench/harness/driver.h"
#include "bench/micro/copy.h"
#include "bench/micro/load.h"

namespace bench {

template <Runtime R>
Suite containers_suite() {
  Suite suite{"containers"};
  constexpr std::size_t operations = 1'000'000;
  const auto at_every_size = [&](const char* name, void (*body)(Trial&)) {
    suite.add_sizes({name, body, Threads::any, operations}, {10, 1'000, 100'000, most_elements});
  };

  if constexpr (HasList<R>) {
    using List = typename R::List;
    at_every_size("list_get", read_table<R, List>);
    suite.add({"list_append", fill_table<R, List>, Threads::one, operations});
    suite.add_sizes({"list_set", update_table<R, List, 1>, Threads::any, operations / 4}, {1'000});
    suite.add_sizes({"list_iterate", iterate_table<R, List>, Threads::one, 4 * operations},
                    {1'000});
  }
  if constexpr (HasIntDict<R>) {
    using Dict = typename R::IntDict;
    at_every_size("dict_get_int", read_table<R, Dict>);
    at_every_size("dict_read_mostly", update_table<R, Dict, 64>);
    suite.add({"dict_insert", fill_table<R, Dict>, Threads::one, operations / 2});
    suite.add_sizes({"dict_set", update_table<R, Dict, 1>, Threads::any, operations / 4}, {1'000});
    if constexpr (Iterable<Dict, R>) {
      suite.add_sizes({"dict_iterate", iterate_table<R, Dict>, Threads::one, operations}, {1'000});
    }
  }
  if constexpr (HasStrDict<R>) at_every_size("dict_get_str", read_table<R, typename R::StrDict>);
  if constexpr (Watching<R>) {
    at_every_size("weak_upgrade", read_table<R, WeakArray<R>, Reads::counted>);
  }
  if constexpr (Publishing<R>) {
    suite.add({"atomic_load", atomic_load<R>, Threads::any, 2 * operations});
  }
  if constexpr (Counting<R>) {
    suite.add({"hot_ordinary", copy_shared<R>, Threads::any, 3 * operations});
  }
  if constexpr (Deferring<R>) {
    suite.add({"hot_deferred", copy_deferred<R>, Threads::any, 10 * operations});
  }
  if constexpr (Immortalizing<R>) {
    suite.add({"hot_immortal", copy_immortal<R>, Threads::any, 20 * operations});
  }
  return suite;
}

}  // namespace bench
