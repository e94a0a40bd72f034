#include "collector/examine.h"

#include <algorithm>
#include <new>

#include <absl/container/flat_hash_map.h>

#include "collector/ephemerons.h"
#include "collector/mark.h"
#include "collector/workers.h"
#include "counting/total.h"
#include "memory/generations.h"

namespace ftgc::detail {
namespace {

// The weak containers of the set that have been found reachable.
template <class Visit>
void for_each_black_weak_container(PageSet set, Visit visit) {
  const Marks marks;
  for_each_member_container(set, [&](Header* container) {
    if (!in_set(marks[container])) visit(container);
  });
}

// Returns whether any of them leads to a member.
bool subtract_outside_values(PageSet set) {
  const Marks marks;
  bool any = false;
  for_each_outside_value(set, in_set, [&](Header* value) {
    marks.add(value, -one_reference);
    any |= in_set(marks[value]);
  });
  return any;
}

// Traces them again, now that all keys that are reachable without them are known.
void mark_through_ephemerons(PageSet set) {
  const Marks marks;
  for_each_black_weak_container(set, [&](Header* container) { marks[container] = Mark::grey; });
  mark_reachable(set, Ephemerons::complete, 1);
}

bool has_weak_containers(PageSet set) {
  return std::ranges::any_of(set, [](const Extent& extent) {
    return extent.type->watcher != nullptr && extent.members != 0;
  });
}

// A mark holds a count modulo 128, so a popular object can look white with 128 references from
// outside. Marking reaches nearly all of them anyway. The rest are counted again, exactly.
struct Recount final : EdgeSink {
  void consume(Objects edges) noexcept override {
    for (Header* target : edges) {
      if (const auto entry = unexplained.find(target); entry != unexplained.end()) --entry->second;
    }
  }

  absl::flat_hash_map<Header*, int64_t> unexplained;
};

// Returns whether it turned any object grey.
bool find_popular_roots(PageSet set, bool ephemerons, bool outside_values) {
  const Marks marks;
  Recount recount;
  bool found = false;
  const auto make_root = [&](Header* object) {
    marks[object] = Mark::grey;
    found = true;
  };

  const auto has_popular = [](const Extent& extent) { return extent.popular; };
  for_each_white(set, has_popular, [&](Header* object) {
    const int64_t count = total_count(object);
    if (count < residue_modulus) return;
    try {
      recount.unexplained.emplace(object, count);
    } catch (const std::bad_alloc&) {
      make_root(object);  // it waits for a collection that has the memory
    }
  });
  if (recount.unexplained.empty()) return found;

  // Only white members can refer to a white one, and ephemerons with a white key.
  run_alone([&](Workspace& /*workspace*/) {
    Tracer tracer(recount, TraceMode::read);
    const auto trace = [&](Header* object) {
      trace_objects(type_at(object), {&object, 1}, tracer);
    };
    for_each_white(set, trace);
    if (ephemerons) for_each_black_weak_container(set, trace);
    tracer.flush();
  });
  if (outside_values) {
    for_each_outside_value(set, is_white, [&](Header* value) { recount.consume({&value, 1}); });
  }
  for (const auto& [object, count] : recount.unexplained) {
    if (count != 0) make_root(object);
  }
  return found;
}

// Sixteen bits are enough, and let the compiler count with narrow vector lanes.
uint32_t count_white(std::span<const Mark> marks) {
  uint16_t count = 0;
  for (const Mark mark : marks) count = static_cast<uint16_t>(count + (is_white(mark) ? 1 : 0));
  return count;
}

Verdict sum_up(PageSet set) {
  const Marks marks;
  Verdict verdict;
  size_t doomed = 0;
  for (Extent extent : set) {
    const uint32_t white = count_white(extent.marks(marks));
    if (extent.type->trace != nullptr) {
      verdict.examined += extent.members;
      verdict.examined_bytes += extent.members * extent.type->cell_size;
      verdict.unreachable += white;
      verdict.unreachable_bytes += white * extent.type->cell_size;
    }
    // An object whose constructor is running will be young when that ends.
    if (extent.max_age >= 0 && extent.all_live) note_examined(*extent.page, extent.max_age, white);
    extent.members = white;
    extent.max_age = -1;
    extent.has_picks = true;
    if (white != 0) set[doomed++] = extent;
  }
  verdict.doomed = set.first(doomed);
  return verdict;
}

}  // namespace

Verdict examine(PageSet set, Scope scope, absl::FunctionRef<void()> before_marking) noexcept {
  const unsigned workers = workers_for(set);
  subtract_internal_edges(set, scope, workers);

  // The first verdict is followed by the removal of dead keys' entries. The second is final, so it
  // must not condemn a value that a live map still holds.
  const bool outside_values = scope == Scope::part && subtract_outside_values(set);
  const bool ephemerons = outside_values || (scope != Scope::again && has_weak_containers(set));
  before_marking();

  if (outside_values) {
    mark_reachable(set, Ephemerons::complete, 1);
  } else {
    mark_reachable(set, ephemerons ? Ephemerons::if_known : Ephemerons::strong, workers);
    if (ephemerons) mark_through_ephemerons(set);
  }
  if (find_popular_roots(set, ephemerons, outside_values)) {
    mark_reachable(set, ephemerons ? Ephemerons::complete : Ephemerons::strong, 1);
  }
  return sum_up(set);
}

}  // namespace ftgc::detail
