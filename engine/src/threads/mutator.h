#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <ftgc/detail/header.h>
#include <ftgc/detail/relaxed.h>
#include <ftgc/record.h>

#include "base/settings.h"
#include "memory/heap.h"
#include "threads/limbo.h"

namespace ftgc::detail {

// What the engine keeps for a thread. Records are never destroyed: the next thread to start takes
// over an ended one's, and with its tag becomes the owner of that thread's objects.
//
//                  present  running
//   attached          x        x      counts locally; others queue to it
//   detached          -        -      others merge for it; a pause goes ahead
//   waiting in a      -        x      others merge for it; a pause must wait, as a container may
//     release                         be half changed
//
// `Heap::mutex` guards both states and the queue.
struct Mutator : Heap {
  void open_deferred_counts() {
    self.deferred_counts = deferred_counts.data();
    self.open_deferred = static_cast<uint32_t>(deferred_counts.size());
  }

  uint32_t tag = 0;
  std::atomic<bool> running = false;
  std::vector<Header*> queue;  // each entry holds a reference
  Limbo limbo;

  // By the index of a deferred object: this thread's copies less its drops. Replaced under the
  // lock.
  std::vector<Relaxed<int64_t>> deferred_counts;

  std::atomic<uint32_t> borrows = 0;  // open Borrow scopes; ends under the lock
  std::vector<Header*> lent;          // references kept for those, under the lock

  Relaxed<ptrdiff_t> external_bytes;  // declared less withdrawn, by this thread
  size_t unpaced_bytes = 0;

  Relaxed<pid_t> thread_id;
  Relaxed<uint64_t> safepoints;  // passed so far: tells whether the thread has moved on

  // When the thread last stopped for a pause. The gate reads it once `running` is false.
  struct Arrival {
    Clock::time_point time;
    ThreadLabel thread;
  } arrival;

  Mutator* next_vacant = nullptr;
};

// Every record, vacant ones too. Callable at any time.
std::span<Mutator> all_mutators() noexcept;

void interrupt_all_mutators() noexcept;

Mutator& mutator_with_tag(uint32_t tag) noexcept;

// A tag as users see it: counted from one, and zero if it is not a thread's.
constexpr uint32_t tag_number(uint32_t tag) {
  return !is_thread_tag(tag) ? 0 : ((tag - tag::first_thread) >> tag_shift) + 1;
}

// The thread must have a record.
inline Mutator& this_mutator() noexcept { return *static_cast<Mutator*>(self.heap); }

// Gives this thread a record. Throws std::length_error beyond `max_threads`.
void take_record();
void vacate_record() noexcept;

// It reads a file, so it is for a thread that cannot be asked. Empty if that has ended.
std::string name_of_thread(pid_t id);

// Says that the thread holds everyone up, and what to do about it.
std::string describe_straggler(const Mutator& mutator);

}  // namespace ftgc::detail
