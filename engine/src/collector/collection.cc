// The order of a collection:
//
//   pause     examine the set; clear weak references to the garbage
//             run actions, then finalizers                             } only if the garbage
//   pause     examine the garbage again, sparing what was revived      } has any
//             tear down
#include "collector/collection.h"

#include <mutex>
#include <optional>
#include <vector>

#include <absl/cleanup/cleanup.h>
#include <ftgc/attach.h>

#include "collector/examine.h"
#include "collector/hooks.h"
#include "collector/pacing.h"
#include "collector/permit.h"
#include "collector/policies.h"
#include "collector/sever.h"
#include "collector/teardown.h"
#include "counting/deferred.h"
#include "counting/queue.h"
#include "lifetime/annex.h"
#include "lifetime/user_code.h"
#include "threads/attachment.h"
#include "threads/mutator.h"
#include "threads/pause.h"

namespace ftgc::detail {

constinit CollectionTotals collection_totals;

namespace {

bool has_finalizers(const Extent& extent) { return extent.type->finalize != nullptr; }
bool has_annexes(const Extent& extent) { return (extent.flags_seen & flag::annexed) != 0; }

class Collector {
 public:
  explicit Collector(Cause cause) : cause_(cause) {}

  // Whatever happens, the teardown runs, with the garbage or with nothing, and ends the collection.
  Collection run() {
    self.collecting = true;
    const absl::Cleanup finish = [this] {
      if (!teardown_open_) open_teardown({}, pages_examined_, Help::refused);
      release_all(queued_);
      late_.run();
      release_all(outbound_);
      run_teardown();
      run_hooks(Moment::after, result_);
      close_teardown();
      self.collecting = false;
    };
    run_hooks(Moment::before, result_);
    if (!stop_with_queues_settled()) return result_;
    result_.skipped = false;

    tidy_heaps();
    const PageSet set = select_pages();
    pages_examined_ = set.size();
    const Verdict verdict = examine(set, Members::all);
    result_.examined = verdict.examined;
    collection_totals.collections += 1;
    collection_totals.examined += verdict.examined;
    note_collection_began(verdict.doomed);

    Aftermath aftermath;
    remove_annexes(verdict.doomed, aftermath);
    if (aftermath.any() || any_unfinalized(verdict.doomed)) {
      finalize_and_examine_again(verdict, aftermath);
    } else {
      condemn_and_resume(verdict);
    }
    return result_;
  }

 private:
  bool stop() {
    if (cause_ == Cause::trigger) return try_stop_world();
    stop_world();
    return true;
  }

  void resume() {
    const PauseRecord pause = resume_world();
    result_.pauses.push_back(pause);
    result_.pause += pause.length;
  }

  // A queue's reference can hide garbage, so a full collection drops those first.
  bool stop_with_queues_settled() {
    if (!stop()) return false;
    queued_ = take_all_queues();
    if (queued_.empty() || cause_ == Cause::trigger) return true;
    resume();
    release_all(queued_);
    return stop();
  }

  static void release_all(std::vector<Header*>& references) {
    for (Header* object : std::exchange(references, {})) release(object);
  }

  void tidy_heaps() const {
    for (Mutator& mutator : all_mutators()) mutator.limbo.drain_in_pause();
    self.heap->flush_outboxes();
    const auto tidy = [this](Heap& heap) {
      const std::lock_guard lock(heap.mutex);
      heap.take_returned();
      if (cause_ == Cause::out_of_memory) heap.shrink();
    };
    for (Mutator& mutator : all_mutators()) tidy(mutator);
    tidy(orphanage());
  }

  PageSet select_pages() const {
    Policy* const policy = cause_ == Cause::trigger ? &current_policy() : nullptr;
    auto* const extents = reinterpret_cast<Extent*>(arena().space().notes);
    size_t count = 0;
    arena().for_each_page([&](Page& page) {
      const Type& type = *page.type;
      if (page.frozen || !is_collectable(page)) return;
      const PageInfo info{type.name, static_cast<size_t>(page.used), type.cell_size};
      if (policy == nullptr || policy->examines(info)) new (&extents[count++]) Extent(page);
    });
    return {extents, count};
  }

  static void remove_annexes(PageSet doomed, Aftermath& due) {
    for_each_white(doomed, has_annexes, [&](Header* object) {
      if (!object->has(flag::annexed)) return;
      object->shared().fetch_and(~flag::annexed, std::memory_order_relaxed);
      remove_annex(object, due);
    });
  }

  static bool any_unfinalized(PageSet doomed) {
    bool found = false;
    const auto still_looking = [&](const Extent& extent) {
      return !found && has_finalizers(extent);
    };
    for_each_white(doomed, still_looking,
                   [&](Header* object) { found |= !object->has(flag::finalized); });
    return found;
  }

  // The garbage is pinned meanwhile, so that it stays whole whatever the finalizers unlink.
  void finalize_and_examine_again(const Verdict& first, Aftermath& aftermath) {
    for_each_white(first.doomed, Scheme::pin);
    resume();

    aftermath.run();
    for_each_white(first.doomed, has_finalizers, [](Header* object) {
      const uint32_t old = object->shared().fetch_or(flag::finalized, std::memory_order_relaxed);
      if ((old & flag::finalized) == 0) run_finalizer(object);
      note_progress();
    });

    // Without a second pause nothing can be proved, and the garbage waits for another collection.
    absl::Cleanup spare_all = [&] {
      const Marks marks;
      for_each_white(first.doomed, [&](Header* object) {
        marks[object] = Mark::black;
        release(object);
      });
    };
    if (!stop()) return;
    std::move(spare_all).Cancel();

    for_each_white(first.doomed, Scheme::unpin);
    const Verdict second = examine(first.doomed, Members::white);
    result_.revived = first.unreachable - second.unreachable;
    remove_annexes(second.doomed, late_);
    condemn_and_resume(second);
  }

  // Nothing outside the teardown may touch the garbage from here on.
  static void cut_off(PageSet doomed) {
    const auto has_deferred = [](const Extent& extent) {
      return (extent.flags_seen & flag::deferred) != 0;
    };
    for_each_white(doomed, has_deferred, [](Header* object) {
      if (object->has(flag::deferred)) forget_deferred(object);
    });
    const auto has_watchers = [](const Extent& extent) { return extent.type->watcher != nullptr; };
    for_each_white(doomed, has_watchers,
                   [](Header* object) { type_at(object).watcher(object).condemned = true; });
  }

  void condemn_and_resume(const Verdict& verdict) {
    cut_off(verdict.doomed);
    outbound_ = sever_garbage(verdict.doomed);
    result_.collected = verdict.unreachable;
    collection_totals.collected += verdict.unreachable;
    // Actions that finalizers added must run before any destructor, so nobody may start early.
    const bool shared = cause_ == Cause::trigger && !late_.any() && !settings.finalizer_thread;
    open_teardown(verdict.doomed, pages_examined_, shared ? Help::welcome : Help::refused);
    teardown_open_ = true;
    resume();
  }

  Cause cause_;
  Collection result_{.skipped = true};
  std::vector<Header*> queued_;
  std::vector<Header*> outbound_;  // from the garbage to live objects
  Aftermath late_;                 // for weak references and actions that finalizers added
  size_t pages_examined_ = 0;
  bool teardown_open_ = false;
};

}  // namespace

Collection run_collection(Cause cause) { return Collector(cause).run(); }

}  // namespace ftgc::detail
