#include "collector/tbb_arena.h"

#include <memory>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace ftgc::detail {
namespace {

// Only the thread that is collecting uses it. It is not destroyed at exit, when one still may be.
constinit tbb::task_arena* arena = nullptr;

// If oneTBB throws while it starts, as when memory has run out, every later call waits for ever.
constinit bool failed_to_start = false;

bool start_tbb() noexcept {
  if (arena != nullptr || failed_to_start) return !failed_to_start;
  try {
    auto made = std::make_unique<tbb::task_arena>(int{tbb::task_arena::automatic}, 1,
                                                  tbb::task_arena::priority::high);
    failed_to_start = true;
    made->initialize();
    failed_to_start = false;
    arena = made.release();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the collector works alone
  }
  return arena != nullptr;
}

}  // namespace

unsigned available_cores() noexcept {
  return start_tbb() ? static_cast<unsigned>(arena->max_concurrency()) : 1;
}

void run_in_tbb_arena(unsigned count, void (*task)(void*, unsigned), void* argument) noexcept {
  if (!start_tbb()) return;
  try {
    arena->execute([&] {
      // Isolated: the caller may be inside a user's task group that has been cancelled.
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::parallel_for(
          0U, count, [&](unsigned index) { task(argument, index); }, tbb::simple_partitioner(),
          context);
    });
  } catch (...) {  // NOLINT(bugprone-empty-catch): the caller finishes the work alone
  }
}

}  // namespace ftgc::detail
