#include "collector/examine.h"

#include <algorithm>
#include <new>

#include <absl/container/flat_hash_map.h>

#include "collector/mark.h"
#include "collector/workers.h"
#include "counting/spill.h"

namespace ftgc::detail {
namespace {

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
bool find_popular_roots(PageSet set) {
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

  // Only white members can refer to a white one.
  run_job(1, [&](Workspace& /*workspace*/) {
    Tracer tracer(recount, TraceMode::read);
    for_each_white(set,
                   [&](Header* object) { trace_objects(type_at(object), {&object, 1}, tracer); });
    tracer.flush();
  });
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

}  // namespace

Verdict examine(PageSet set, Members members) noexcept {
  // Telling white members by their marks needs those to hold still, so that is done alone.
  const unsigned workers = members == Members::all ? workers_for(set) : 1;
  subtract_internal_edges(set, members, workers);
  mark_reachable(set, workers);
  if (find_popular_roots(set)) mark_reachable(set, workers);

  const Marks marks;
  Verdict verdict;
  size_t doomed = 0;
  for (Extent extent : set) {
    verdict.examined += extent.members;
    extent.members = count_white(extent.marks(marks));
    verdict.unreachable += extent.members;
    if (extent.members != 0) set[doomed++] = extent;
  }
  verdict.doomed = set.first(doomed);
  return verdict;
}

}  // namespace ftgc::detail
