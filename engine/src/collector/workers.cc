#include "collector/workers.h"

#include "base/settings.h"
#include "collector/tbb_arena.h"
#include "threads/pause.h"

namespace ftgc::detail {
namespace {

// Below this, waking a worker takes longer than its share of the work.
constexpr size_t bytes_per_worker = size_t{1} << 20;
constexpr unsigned default_max_workers = 16;

Workspace workspaces[max_collector_threads];

void run_one(absl::FunctionRef<void(Workspace&)> job, unsigned index) {
  const HeapForbidden forbidden;
  job(workspaces[index]);
}

// oneTBB orders a task after its start and before its end, but ThreadSanitizer cannot see into the
// library. These two operations say the same where it can.
constinit std::atomic<unsigned> task_boundary = 0;
void cross_task_boundary() { task_boundary.fetch_add(1, std::memory_order_acq_rel); }

}  // namespace

unsigned workers_for(PageSet set) noexcept {
  size_t bytes = 0;
  for (const Extent& extent : set) bytes += extent.cells * extent.type->cell_size;
  return workers_for(bytes);
}

unsigned workers_for(size_t bytes) noexcept {
  const size_t worthwhile = bytes / bytes_per_worker;
  if (worthwhile < 2) return 1;
  const unsigned wanted = settings.collector_threads;
  const unsigned allowed = wanted != 0 ? wanted : std::min(available_cores(), default_max_workers);
  return static_cast<unsigned>(std::min<size_t>(worthwhile, allowed));
}

void run_job(unsigned workers, absl::FunctionRef<void(Workspace&)> job) noexcept {
  const Clock::time_point began = Clock::now();
  if (workers > 1) {
    const auto task = [](void* argument, unsigned index) {
      cross_task_boundary();
      run_one(*static_cast<decltype(job)*>(argument), index);
      cross_task_boundary();
    };
    cross_task_boundary();
    run_in_tbb_arena(workers, task, &job);
    cross_task_boundary();
  }
  run_alone(job);
  current_pause().parallel += Clock::now() - began;
}

void run_alone(absl::FunctionRef<void(Workspace&)> job) noexcept { run_one(job, 0); }

}  // namespace ftgc::detail
