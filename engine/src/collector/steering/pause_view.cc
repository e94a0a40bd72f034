#include "collector/steering/pause_view.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "base/forever.h"
#include "base/spin.h"
#include "collector/steering/heap_reader.h"
#include "collector/workers.h"
#include "memory/generations.h"
#include "threads/pause.h"

namespace ftgc::detail {
namespace {

// What one call of `plan` changes. A parallel job may do so too, hence the lock.
struct Draft {
  Label cause;
  Selection& selection;
  Recorder& recorder;
  Plan& plan;
  SpinLock lock = {};
};

// A thread's right to use the Pause.
struct Session {
  Session(Draft& of, bool parallel) : draft(of), in_parallel(parallel) {}
  ~Session() { current = outer; }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  static inline constinit thread_local Session* current = nullptr;

  Draft& draft;
  bool in_parallel;
  Session* outer = std::exchange(current, this);
  HeapReader reader;
};

Session& session() {
  if (Session::current != nullptr) return *Session::current;
  throw std::logic_error("ftgc: a Pause may be used only inside plan(), or in its in_parallel job");
}

template <class Change>
void edit(Change change) {
  Draft& draft = session().draft;
  const std::lock_guard lock(draft.lock);
  change(draft);
}

// It has no state and is never destroyed, so a policy that keeps it gets an error and no more.
class PauseView final : public Pause {
 public:
  std::optional<PageInfo> next_page(PageId from, int max_age) override {
    session();
    if (max_age < 0) return std::nullopt;
    const Page* const page = detail::next_page(from, std::min(max_age, oldest_age), During::pause);
    if (page == nullptr) return std::nullopt;
    const Type& type = *page->type;
    const PageId id = arena().index_of(page);
    return PageInfo{id,
                    id + type.slices_per_page,
                    type.name,
                    type.cell_size,
                    static_cast<size_t>(page->used),
                    young_bytes(*page)};
  }

  PageId page_limit() override { return arena().usable_slices(); }

  ObjectIds objects(PageId page, int min_age) override {
    return session().reader.objects(page, min_age);
  }
  int age(ObjectId object) override { return session().reader.age(object); }
  std::span<const int64_t> counts(ObjectIds objects) override {
    return session().reader.counts(objects);
  }
  ObjectIds edges(ObjectIds objects, Edges kind) override {
    return session().reader.edges(objects, kind);
  }

  Label cause() override { return session().draft.cause; }
  Clock::time_point began() override {
    session();
    return current_pause().began;
  }

  void propose_generation(int max_age) override {
    edit([&](Draft& draft) {
      if (max_age >= 0) draft.selection.add_generation(std::min(max_age, oldest_age));
    });
  }

  void propose_page(PageId id, int max_age) override {
    edit([&](Draft& draft) {
      Page* const page = max_age >= 0 ? find_page(id) : nullptr;
      if (page != nullptr) draft.selection.add_page(*page, std::min(max_age, oldest_age));
    });
  }

  void propose_objects(ObjectIds ids) override {
    constexpr size_t batch = 256;  // small enough to stay in the cache once it is prefetched
    for (size_t begin = 0; begin < ids.size(); begin += batch) {
      const Objects objects =
          session().reader.find_all(ids.subspan(begin, std::min(batch, ids.size() - begin)));
      edit([&](Draft& draft) {
        for (Header* object : objects) draft.selection.add_object(object);
      });
    }
  }

  void pass_over_young() override {
    edit([](Draft& /*draft*/) {
      for_each_page_up_to(oldest_age - 1, During::pause,
                          [](Page& page) { note_examined(page, oldest_age, 0); });
    });
  }

  void report_roots() override {
    edit([](Draft& draft) { draft.plan.reports_roots = true; });
  }

  void limit_teardown(std::chrono::nanoseconds slice) override {
    edit([&](Draft& draft) {
      draft.plan.teardown_slice = std::clamp<Clock::duration>(slice, {}, std::chrono::hours(24));
    });
  }

  void in_parallel(const std::function<void()>& job) override {
    if (session().in_parallel) return job();
    Draft& draft = session().draft;
    std::exception_ptr thrown;
    run_job(workers_for(arena().used_bytes()), [&](Workspace& /*workspace*/) {
      const Session worker(draft, true);
      try {
        job();
      } catch (...) {
        edit([&](Draft& /*draft*/) { thrown = std::current_exception(); });
      }
    });
    if (thrown != nullptr) std::rethrow_exception(thrown);
  }

  void phase(Label name) override {
    edit([&](Draft& draft) { draft.recorder.phase(name); });
  }
  void count(Label name, int64_t value) override {
    edit([&](Draft& draft) { draft.recorder.count(name, value); });
  }
};

}  // namespace

void let_policy_plan(Policy& policy, Label cause, Selection& selection, Recorder& recorder,
                     Plan& plan) {
  Draft draft{cause, selection, recorder, plan};
  const Session planner(draft, false);
  policy.plan(forever<PauseView>());
}

}  // namespace ftgc::detail
