#include "threads/limbo.h"

#include <linux/membarrier.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#include <ftgc/detail/cells.h>
#include <ftgc/detail/reading.h>

#include "base/spin.h"
#include "memory/address_space.h"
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

uint64_t next_epoch() { return reading_epoch.fetch_add(1, std::memory_order_acq_rel) + 1; }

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

void wait_for_readers() noexcept {
  const uint64_t epoch = next_epoch();
  fence_all_threads();
  spin_until([epoch] { return no_reader_before(epoch); });
}

void* allocate_zeroed(size_t bytes) {
  void* block = std::calloc(bytes, 1);
  if (block == nullptr) throw std::bad_alloc();
  prefer_huge_pages(static_cast<std::byte*>(block), bytes);
  return block;
}

void retire(Retirable* block) noexcept { this_mutator().limbo.add(block); }

void Limbo::add(Header* cell) noexcept {
  if constexpr (Scheme::one_thread_at_a_time) return free_cell(cell);
  const Type& type = type_at(cell);
  self.heap->new_objects.add(type, -1);
  open_.cells.push(cell);
  in_transit.add(1, type);
  open_.bytes += type.cell_size;
  if (open_.bytes >= last_attempt_ + batch_bytes) reclaim();
}

void Limbo::add(Retirable* block) noexcept {
  if constexpr (Scheme::one_thread_at_a_time) return block->destroy(block);
  block->next_retired = std::exchange(open_.blocks, block);
  retired_bytes += block->bytes;
  open_.bytes += block->bytes;
  if (sealed_.epoch == 0 && !sealed_.empty()) free_sealed();  // what a pause left
  if (open_.bytes >= last_attempt_ + batch_bytes) reclaim();
}

void Limbo::reclaim() noexcept {
  last_attempt_ = open_.bytes;
  if (!sealed_.empty() && open_.bytes < max_bytes && !no_reader_before(sealed_.epoch)) return;
  if (seal() && (sealed_.bytes >= max_bytes || no_reader_before(sealed_.epoch))) free_sealed();
}

// Where the system forbids the fence, things stay until the next collection.
bool Limbo::seal() noexcept {
  while (!sealed_.empty()) free_sealed();
  if (open_.empty()) return false;
  const uint64_t epoch = next_epoch();
  // After this, a reader either shows its epoch or will not find this batch.
  if (!fence_all_threads()) return false;
  sealed_ = std::exchange(open_, {});
  sealed_.epoch = epoch;
  last_attempt_ = 0;
  return true;
}

// A key's destructor may come back into the limbo, so the batch leaves it first.
void Limbo::free_sealed() noexcept {
  if (sealed_.epoch != 0) spin_until([this] { return no_reader_before(sealed_.epoch); });
  const Batch batch = std::exchange(sealed_, {});
  free_cells(batch.cells);
  ++self.release_depth;
  for (Retirable* next = batch.blocks; next != nullptr;) {
    Retirable* block = std::exchange(next, next->next_retired);
    retired_bytes -= block->bytes;
    block->destroy(block);
  }
  --self.release_depth;
}

void Limbo::drain() noexcept {
  while (seal()) {
  }
}

void Limbo::drain_in_pause() noexcept {
  free_cells(std::exchange(sealed_.cells, {}));
  free_cells(std::exchange(open_.cells, {}));
  while (open_.blocks != nullptr) {
    Retirable* block = std::exchange(open_.blocks, open_.blocks->next_retired);
    block->next_retired = std::exchange(sealed_.blocks, block);
  }
  sealed_.epoch = 0;
  open_.bytes = last_attempt_ = 0;
}

void Limbo::free_cells(CellChain cells) noexcept {
  for (Header* next = cells.head; next != nullptr;) {
    Header* cell = std::exchange(next, next->next_free());
    in_transit.add(-1, type_at(cell));
    if constexpr (checked) seal_cell(cell);
    self.heap->free(cell);
  }
}

}  // namespace ftgc::detail
