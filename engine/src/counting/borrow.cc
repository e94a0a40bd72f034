// A borrower announces itself and then loads; a writer unlinks and then looks for borrowers. With a
// fence in the middle of each, the writer sees the borrower or the borrower misses the object.
#include <ftgc/borrow.h>

#include <atomic>
#include <mutex>
#include <vector>

#include <ftgc/detail/scheme.h>

#include "threads/mutator.h"

namespace ftgc::detail {

void begin_borrow() noexcept {
  std::atomic<uint32_t>& borrows = this_mutator().borrows;
  borrows.store(borrows.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void end_borrow() noexcept {
  Mutator& mutator = this_mutator();
  std::vector<Header*> lent;
  {
    const std::lock_guard lock(mutator.mutex);
    const uint32_t left = mutator.borrows.load(std::memory_order_relaxed) - 1;
    // Release: this thread's reads come before a death that does not wait for it.
    mutator.borrows.store(left, std::memory_order_release);
    if (left == 0) lent.swap(mutator.lent);
  }
  for (Header* object : lent) release(object);
}

void lend_to_borrowers(Header* object) noexcept {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  for (Mutator& mutator : all_mutators()) {
    if (mutator.borrows.load(std::memory_order_acquire) == 0) continue;
    const std::lock_guard lock(mutator.mutex);
    if (mutator.borrows.load(std::memory_order_relaxed) == 0) continue;
    retain(object);
    try {
      mutator.lent.push_back(object);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it leaks, but cannot dangle
    }
  }
}

}  // namespace ftgc::detail
