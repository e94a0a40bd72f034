// The order of a collection:
//
//   pause     choose a set and examine it; clear weak references to the garbage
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
#include "collector/recorder.h"
#include "collector/selection.h"
#include "collector/sever.h"
#include "collector/steering/heap_reader.h"
#include "collector/steering/steering.h"
#include "collector/teardown.h"
#include "collector/untraced.h"
#include "collector/usage.h"
#include "counting/deferred.h"
#include "counting/queue.h"
#include "lifetime/annex.h"
#include "lifetime/user_code.h"
#include "threads/attachment.h"
#include "threads/mutator.h"
#include "threads/pause.h"

namespace ftgc::detail {

constinit CollectionTotals collection_totals;
constinit std::array<CollectionTotals, oldest_age + 1> generation_totals;

namespace {

bool has_finalizers(const Extent& extent) { return extent.type->finalize != nullptr; }

class Collector {
 public:
  explicit Collector(const Occasion& occasion) : occasion_(occasion) {}

  Collection run() {
    {
      // Whatever happens, the teardown runs, with the garbage or with nothing.
      const absl::Cleanup end = [this] { finish(); };
      self.collecting = true;
      run_hooks(Moment::before, result_);
      if (stop_with_queues_settled()) collect();
    }
    return result_;
  }

 private:
  void collect() {
    result_.skipped = false;
    recorder_.phase("select");
    tidy_heaps();
    const Verdict verdict = select_and_examine();
    result_.examined = verdict.examined;
    result_.examined_bytes = verdict.examined_bytes;
    count(&CollectionTotals::collections, 1);
    count(&CollectionTotals::examined, verdict.examined);
    rebase_usage(verdict.doomed, result_.generation == oldest_age);
    if (!automatic()) note_collection_began();

    recorder_.phase("sever");
    Aftermath aftermath;
    remove_annexes(verdict.doomed, aftermath);
    if (aftermath.any() || any_unfinalized(verdict.doomed)) {
      finalize_and_examine_again(verdict, aftermath);
    } else {
      condemn_and_resume(verdict);
    }
  }

  void finish() {
    if (!teardown_open_) open_teardown({}, pages_examined_, Help::refused, std::nullopt);
    recorder_.phase("teardown");
    release_queued(queued_);
    late_.run();
    release_all(outbound_);
    run_teardown(result_.began);
    recorder_.close();

    if (!result_.skipped) steering().finished(result_, roots_);
    if (result_.skipped && occasion_.requested) repeat_request();
    run_hooks(Moment::after, result_);
    close_teardown();
    self.collecting = false;
  }

  void count(Relaxed<size_t> CollectionTotals::* total, size_t amount) const {
    collection_totals.*total += amount;
    if (result_.generation < 0) return;
    generation_totals[static_cast<size_t>(result_.generation)].*total += amount;
  }

  bool automatic() const { return occasion_.asker == Asker::trigger; }

  bool stop() {
    if (automatic()) return try_stop_world();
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
    if (queued_.empty() || automatic()) return true;
    resume();
    release_queued(std::exchange(queued_, {}));
    return stop();
  }

  static void release_all(std::vector<Header*>& references) {
    for (Header* object : std::exchange(references, {})) release(object);
  }

  void tidy_heaps() const {
    for (Mutator& mutator : all_mutators()) {
      mutator.limbo.drain_in_pause();
      mutator.new_objects.reset();
    }
    self.heap->flush_outboxes();
    const auto tidy = [this](Heap& heap) {
      const std::lock_guard lock(heap.mutex);
      heap.take_returned();
      if (occasion_.asker == Asker::out_of_memory) heap.shrink();
    };
    for (Mutator& mutator : all_mutators()) tidy(mutator);
    tidy(orphanage());
  }

  Verdict select_and_examine() {
    Selection selection;
    if (occasion_.generation) {
      selection.add_generation(*occasion_.generation);
    } else {
      plan_ = steering().plan(occasion_.cause, selection, recorder_);
    }
    result_.policy = plan_.policy;
    result_.generation = selection.generation();
    pages_examined_ = selection.set().size();
    if (checked && result_.generation == oldest_age) report_untraced_fields(automatic());

    recorder_.phase("subtract");
    const Scope scope = result_.generation == oldest_age ? Scope::whole : Scope::part;
    return examine(selection.set(), scope, [&] {
      recorder_.phase("mark");
      if (plan_.reports_roots) roots_ = roots_of(selection.set());
    });
  }

  static void remove_annexes(PageSet doomed, Aftermath& due) {
    for_each_white(doomed, having(flag::annexed), [&](Header* object) {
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

    recorder_.phase("finalize");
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
        release_for_engine(object);
      });
    };
    if (!stop()) return;
    std::move(spare_all).Cancel();

    recorder_.phase("revive");
    for_each_white(first.doomed, Scheme::unpin);
    const Verdict second = examine(first.doomed, Scope::again, [] {});
    recorder_.phase("sever");
    result_.revived = first.unreachable - second.unreachable;
    remove_annexes(second.doomed, late_);
    condemn_and_resume(second);
  }

  // Nothing outside the teardown may touch the garbage from here on.
  static void cut_off(PageSet doomed) {
    for_each_white(doomed, having(flag::deferred), [](Header* object) {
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
    result_.collected_bytes = verdict.unreachable_bytes;
    count(&CollectionTotals::collected, verdict.unreachable);
    // Actions that finalizers added must run before any destructor, so nobody may start early.
    const bool shared = automatic() && !late_.any() && !settings.finalizer_thread;
    open_teardown(verdict.doomed, pages_examined_, shared ? Help::welcome : Help::refused,
                  shared ? plan_.teardown_slice : std::nullopt);
    teardown_open_ = true;
    resume();
  }

  Occasion occasion_;
  Collection result_{.skipped = true, .cause = occasion_.cause, .began = Clock::now()};
  Recorder recorder_{result_};
  Plan plan_;
  std::vector<ObjectId> roots_;  // the policy gets them later: nothing may change before marking
  std::vector<Header*> queued_;
  std::vector<Header*> outbound_;  // from the garbage to live objects
  Aftermath late_;                 // for weak references and actions that finalizers added
  size_t pages_examined_ = 0;
  bool teardown_open_ = false;
};

}  // namespace

Collection run_collection(const Occasion& occasion) { return Collector(occasion).run(); }

}  // namespace ftgc::detail
