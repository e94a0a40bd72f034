#include "threads/mutator.h"

#include <unistd.h>

#include <fstream>
#include <mutex>
#include <new>
#include <stdexcept>

#include <absl/strings/str_format.h>
#include <ftgc/detail/scheme.h>

namespace ftgc::detail {
namespace {

// Static, so that a thread can get a record to drop a reference when memory has run out.
alignas(Mutator) constinit std::byte storage[max_threads * sizeof(Mutator)] = {};
constinit std::atomic<uint32_t> record_count = 0;

constinit std::mutex registry_mutex;
constinit Mutator* vacant = nullptr;

Mutator* records() { return std::launder(reinterpret_cast<Mutator*>(storage)); }

Mutator& claim_record() {
  const std::lock_guard lock(registry_mutex);
  if (vacant != nullptr) return *std::exchange(vacant, vacant->next_vacant);

  const uint32_t index = record_count.load(std::memory_order_relaxed);
  if (index == max_threads) {
    throw std::length_error(
        absl::StrFormat("ftgc: the limit is %d threads that use the heap at once", max_threads));
  }
  auto* mutator = new (storage + index * sizeof(Mutator)) Mutator;
  mutator->tag = tag::first_thread + ((Scheme::one_thread_at_a_time ? 0 : index) << tag_shift);
  // Sequentially consistent: a pause either sees the record, or is seen by its first attach.
  record_count.store(index + 1);
  return *mutator;
}

}  // namespace

std::span<Mutator> all_mutators() noexcept { return {records(), record_count.load()}; }

void interrupt_all_mutators() noexcept {
  for (Mutator& mutator : all_mutators()) {
    const std::lock_guard lock(mutator.mutex);
    mutator.interrupt();
  }
}

Mutator& mutator_with_tag(uint32_t tag) noexcept {
  return records()[(tag - tag::first_thread) >> tag_shift];
}

void take_record() {
  Mutator& mutator = claim_record();
  mutator.thread_id = gettid();
  const std::lock_guard lock(mutator.mutex);
  mutator.reopen();
}

void vacate_record() noexcept {
  Mutator& mutator = this_mutator();
  self.heap = nullptr;
  const std::lock_guard lock(registry_mutex);
  mutator.next_vacant = std::exchange(vacant, &mutator);
}

std::string name_of_thread(pid_t id) {
  std::string name;
  std::getline(std::ifstream(absl::StrFormat("/proc/self/task/%d/comm", id)), name);
  return name;
}

std::string describe_straggler(const Mutator& mutator) {
  const pid_t id = mutator.thread_id;
  return absl::StrFormat(
      "thread %d (%s) %s and reaches no safepoint. Write `ftgc::Detached detached;` where it "
      "blocks, or call ftgc::safepoint() in its long loops",
      id, name_of_thread(id),
      Scheme::one_thread_at_a_time ? "holds up the gil lock" : "is attached");
}

}  // namespace ftgc::detail
