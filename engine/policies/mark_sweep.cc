// Marks from the roots that earlier collections found, and proposes only what stays unmarked.
//
// A remembered root may have become garbage. Marking counts the edges that reach each one, and a
// root whose count they explain is forgotten. A mistake either way costs time or delays a death.
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <iterator>
#include <vector>

#include <ftgc/policy.h>

#include "mark_sweep/work_pool.h"

namespace ftgc::mark_sweep {
namespace {

// An object's byte of scratch.
constexpr uint8_t marked = 1;
constexpr uint8_t root = 2;
constexpr uint8_t sighted = 4;   // it was a root in the last collection
constexpr uint8_t one_edge = 8;  // the rest counts the edges to a root, modulo 32

class MarkSweep final : public Policy {
 public:
  explicit MarkSweep(Setup& setup)
      : refresh_(setup.integer({"refresh", 8, "Collections between exact ones", 1})),
        notes_(setup.scratch<uint8_t>()) {}

  void plan(Pause& pause) override {
    // Roots that hold each other up through a weak map, or by a miscount, end here.
    if (++collections_ % refresh_ == 0) {
      sighted_.insert(sighted_.end(), roots_.begin(), roots_.end());
      roots_.clear();
    }
    pause.phase("mark-known");
    mark(pause);
    if (forget_explained_roots(pause)) mark(pause);
    pause.count("known-roots", std::ssize(roots_));

    pause.phase("sweep");
    if (roots_.empty()) {
      pause.propose_everything();
    } else {
      pause.for_each_page([&](const PageInfo& page) { propose_unmarked(pause, page); });
    }
    for (const ObjectId object : std::exchange(sighted_, {})) notes_[object] |= sighted;
    pause.report_roots();
  }

  // A root that passes would cost a second marking, so it must be seen twice.
  void found_roots(ObjectIds found) override {
    for (const ObjectId object : found) {
      ((notes_[object] & sighted) != 0 ? roots_ : sighted_).push_back(object);
    }
  }

 private:
  void mark(Pause& pause) {
    notes_.clear(0, pause.page_limit());
    std::erase_if(roots_, [&](ObjectId object) { return pause.age(object) < 0; });
    if (roots_.empty()) return;
    for (const ObjectId object : roots_) notes_[object] = marked | root;
    WorkPool pool(roots_);
    pause.in_parallel([&] { pool.drain([&](auto& stack) { trace_batch(pause, stack); }); });
  }

  // Two threads may both find an object unmarked, and trace it twice.
  void trace_batch(HeapView& heap, WorkPool::Stack& stack) const {
    constexpr size_t batch = 128;
    const size_t kept = stack.size() - std::min(stack.size(), batch);
    const ObjectIds targets = heap.edges(ObjectIds(stack).subspan(kept));
    for (const ObjectId target : targets) __builtin_prefetch(&notes_[target]);

    stack.resize(kept + targets.size());
    ObjectId* top = stack.data() + kept;
    for (const ObjectId target : targets) {
      const std::atomic_ref note(notes_[target]);
      const uint8_t seen = note.load(std::memory_order_relaxed);
      if (seen == 0) {
        note.store(marked, std::memory_order_relaxed);
        *top++ = target;
      } else if ((seen & root) != 0) {
        note.fetch_add(one_edge, std::memory_order_relaxed);
      }
    }
    stack.resize(static_cast<size_t>(top - stack.data()));
  }

  bool forget_explained_roots(HeapView& heap) {
    const std::span<const int64_t> counts = heap.counts(roots_);
    size_t kept = 0;
    for (size_t index = 0; index < roots_.size(); ++index) {
      const bool explained = counts[index] % 32 == notes_[roots_[index]] / one_edge;
      if (!explained) roots_[kept++] = roots_[index];
    }
    roots_.resize(kept);
    return kept != counts.size();
  }

  void propose_unmarked(Pause& pause, const PageInfo& page) {
    uint32_t live = 0;
    for (const uint8_t note : notes_.pages(page.id, page.end)) live += note & marked;
    if (live == page.objects) return;
    if (live == 0) return pause.propose_page(page.id);
    unmarked_.clear();
    std::ranges::copy_if(pause.objects(page.id), std::back_inserter(unmarked_),
                         [&](ObjectId object) { return notes_[object] == 0; });
    pause.propose_objects(unmarked_);
  }

  int64_t refresh_;
  Scratch<uint8_t> notes_;
  int64_t collections_ = 0;
  std::vector<ObjectId> roots_;
  std::vector<ObjectId> sighted_;
  std::vector<ObjectId> unmarked_;
};

}  // namespace
}  // namespace ftgc::mark_sweep

FTGC_PLUGIN(registry) {
  registry.add<ftgc::mark_sweep::MarkSweep>(
      "mark-sweep", "Marks from known roots first, and examines only what stays unmarked.");
}
