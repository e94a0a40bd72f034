#include "threads/limbo.h"

#include <linux/membarrier.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include <ftgc/detail/cells.h>
#include <ftgc/detail/reading.h>

#include "base/spin.h"
#include "threads/mutator.h"

namespace ftgc::detail {

alignas(64) constinit std::atomic<uint64_t> reading_epoch = 1;

namespace {

// A fence costs microseconds, so each serves this many bytes.
constexpr size_t batch_bytes = size_t{128} << 10;

// A reader that was preempted in mid-load is waited for only when this much has piled up.
constexpr size_t max_bytes = size_t{8} << 20;

bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

// Executes a full fence on every running thread of the process, which spares readers their own.
bool fence_all_threads() {
  return membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) ||
         (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) &&
          membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED));
}

bool no_reader_before(uint64_t epoch) {
  return std::ranges::all_of(all_mutators(), [epoch](Mutator& mutator) {
    const std::lock_guard lock(mutator.mutex);  // keeps its context from ending
    if (mutator.present == nullptr) return true;
    const uint64_t since = mutator.present->reading_since.load(std::memory_order_acquire);
    return since == 0 || since >= epoch;
  });
}

}  // namespace

void prepare_limbo() noexcept {
  if (!Scheme::one_thread_at_a_time && __libc_single_threaded != 0) {
    membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
  }
}

void Limbo::add(Header* cell) noexcept {
  if constexpr (Scheme::one_thread_at_a_time) return free_cell(cell);

  const Type& type = type_at(cell);
  open_.push(cell);
  open_bytes_ += type.cell_size;
  in_transit.add(1, type);
  if (open_bytes_ < next_attempt_ + batch_bytes) return;

  next_attempt_ = open_bytes_;
  if (sealed_.count != 0 && open_bytes_ < max_bytes && !no_reader_before(sealed_epoch_)) return;
  if (seal() && no_reader_before(sealed_epoch_)) free_all(sealed_);
}

// Where the system forbids the fence, cells stay until the next collection. They count towards it.
bool Limbo::seal() noexcept {
  if (sealed_.count != 0) {
    spin_until([this] { return no_reader_before(sealed_epoch_); });
    free_all(sealed_);
  }
  if (open_.count == 0) return false;
  const uint64_t epoch = reading_epoch.fetch_add(1, std::memory_order_acq_rel) + 1;
  // After this, a reader either shows its epoch or will not find these cells.
  if (!fence_all_threads()) return false;
  sealed_ = std::exchange(open_, {});
  sealed_epoch_ = epoch;
  open_bytes_ = next_attempt_ = 0;
  return true;
}

void Limbo::drain() noexcept {
  while (seal()) {
  }
}

void Limbo::drain_in_pause() noexcept {
  free_all(sealed_);
  free_all(open_);
  open_bytes_ = next_attempt_ = 0;
}

void Limbo::free_all(CellChain& cells) noexcept {
  for (Header* next = std::exchange(cells, {}).head; next != nullptr;) {
    Header* cell = std::exchange(next, next->next_free());
    in_transit.add(-1, type_at(cell));
    free_cell(cell);
  }
}

}  // namespace ftgc::detail
