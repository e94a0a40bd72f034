#include "collector/tbb_arena.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace ftgc::detail {
namespace {

// Only the thread that is collecting uses it. It is not destroyed at exit, when one still may be.
constinit tbb::task_arena* arena = nullptr;

}  // namespace

unsigned available_cores() noexcept {
  try {
    return static_cast<unsigned>(tbb::info::default_concurrency());
  } catch (...) {
    return 1;  // oneTBB could not start
  }
}

void run_in_tbb_arena(unsigned count, void (*task)(void*, unsigned), void* argument) noexcept {
  try {
    if (arena == nullptr) {
      arena = new tbb::task_arena(tbb::task_arena::automatic, 1, tbb::task_arena::priority::high);
    }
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
