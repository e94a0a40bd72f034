#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include <ftgc/collect.h>
#include <ftgc/detail/relaxed.h>

namespace ftgc::detail {

enum class Asker {
  trigger,        // gives up if the world does not stop, and shares out the teardown
  caller,         // waits for the world, and has finished on return
  out_of_memory,  // likewise, and every thread gives back its empty pages
};

struct Occasion {
  Asker asker;
  Label cause;
  std::optional<int> generation = oldest_age;  // or else the policy chooses the set
  bool requested = false;  // by request_collection(), which stands until it has been met
};

// One collection, from its first pause to its teardown. The caller is attached and holds the
// permit, which passes to the collection. Throws Stalled unless a trigger asked for it.
Collection run_collection(const Occasion& occasion);

struct CollectionTotals {
  Relaxed<size_t> collections;
  Relaxed<size_t> collected;
  Relaxed<size_t> examined;
};
extern CollectionTotals collection_totals;
extern std::array<CollectionTotals, oldest_age + 1> generation_totals;

}  // namespace ftgc::detail
