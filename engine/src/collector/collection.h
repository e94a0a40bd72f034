#pragma once

#include <cstddef>

#include <ftgc/collect.h>
#include <ftgc/detail/relaxed.h>

namespace ftgc::detail {

enum class Cause {
  trigger,        // examines what the policy picks, and gives up if the world does not stop
  request,        // examines everything, on this thread
  out_of_memory,  // likewise, and every thread gives back its empty pages
};

// One collection, from its first pause to its teardown. The caller is attached and holds the
// permit, which passes to the collection. Throws Stalled unless the cause is the trigger.
Collection run_collection(Cause cause);

struct CollectionTotals {
  Relaxed<size_t> collections;
  Relaxed<size_t> collected;
  Relaxed<size_t> examined;
};
extern CollectionTotals collection_totals;

}  // namespace ftgc::detail
