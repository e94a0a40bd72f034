// A borrower announces itself and then loads; a writer unlinks and then looks for borrowers. With a
// fence in the middle of each, the writer sees the borrower or the borrower misses the object.
#include <ftgc/borrow.h>

#include <atomic>
#include <mutex>
#include <vector>

#include <ftgc/detail/scheme.h>

#include "threads/mutator.h"

namespace ftgc::detail {

namespace {

// False if the thread's last Borrow has ended meanwhile.
bool keep_for(Mutator& borrower, Header* object) {
  const std::lock_guard lock(borrower.mutex);
  if (borrower.borrows.load(std::memory_order_relaxed) == 0) return false;
  try {
    borrower.lent.push_back(object);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it leaks, but cannot dangle
  }
  return true;
}

}  // namespace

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
  for (Header* object : lent) release_for_engine(object);
}

void lend_to_borrowers(Header* object) noexcept {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  for (Mutator& mutator : all_mutators()) {
    if (mutator.borrows.load(std::memory_order_acquire) == 0) continue;
    // Counting can need a mutator's lock, so it is done outside. The caller's reference outlasts
    // it.
    retain_for_engine(object);
    if (!keep_for(mutator, object)) release_for_engine(object);
  }
}

}  // namespace ftgc::detail
