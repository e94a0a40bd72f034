#include "bench/runtimes/ftgc/features.h"

#include "bench/containers/read.h"
#include "bench/containers/write.h"
#include "bench/features/buffers.h"
#include "bench/features/constants.h"
#include "bench/features/control.h"
#include "bench/features/parallel.h"
#include "bench/features/weak_maps.h"

namespace bench {

void add_features(Suite& suite) {
  suite.add({"weak_map_set", fill_table<Ftgc, WeakValueTable>, Threads::one, 200'000});
  suite.add_sizes(
      {"weak_map_get", read_table<Ftgc, WeakValueTable, Reads::counted>, Threads::any, 1'000'000},
      {1'000});
  suite.add({"weak_map_vanish", weak_map_vanish, Threads::one, 200'000});
  suite.add_sizes({"ephemeron_chain", ephemeron_chain, Threads::one, 0}, {1'000, 10'000, 100'000});

  suite.add({"intern_new", intern_new, Threads::any, 200'000});
  suite.add({"intern_known", intern_known, Threads::any, 2'000'000});
  suite.add({"integer_cached", make_integers<0>, Threads::any, 10'000'000});
  suite.add({"integer_large", make_integers<1'000>, Threads::any, 5'000'000});

  suite.add({"buffers_declared", abandon_buffers<true>, Threads::one, 2'000});
  suite.add({"buffers_undeclared", abandon_buffers<false>, Threads::one, 2'000});

  suite.add({"collect_unfrozen", collect_old_heap<false>, Threads::one, 1 << 21});
  suite.add({"collect_frozen", collect_old_heap<true>, Threads::one, 1 << 21});
  suite.add({"collect_small", collect_small, Threads::one, 1'000});
  suite.add({"collect_small_hooks", collect_small_with_hooks, Threads::one, 1'000});
  suite.add({"collect_small_thread", collect_small_on_finalizer_thread, Threads::one, 1'000});
  suite.add({"parallel_for", parallel_for, Threads::any, 1'000'000});
  suite.add({"shutdown", shut_down, Threads::one, 200'000});
}

}  // namespace bench
