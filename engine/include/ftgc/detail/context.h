#pragma once

#include <atomic>
#include <cstdint>

#include <ftgc/detail/build.h>
#include <ftgc/detail/header.h>
#include <ftgc/detail/relaxed.h>

namespace ftgc::detail {

class Heap;
struct Page;
struct Type;

// What the fast paths need to know about the running thread. It is plain data with no destructor,
// so it is valid at any point of a thread's life.
struct Context {
  uint32_t tag = tag::detached;

  // `make` takes its fast path only for a bin below this. Zero while the thread is detached, and
  // another thread stores zero to ask for a poll: one compare covers the bound and both of those.
  Relaxed<uint32_t> open_bins;
  Page* const* bins = nullptr;  // for each type, the page that it allocates from
  Heap* heap = nullptr;

  // A cell is freed inline if its page has this owner. It is `heap`, except while a trigger counts
  // objects: then it is no page's, and only bin 0 is open, so every birth and death is seen.
  const void* inline_owner = nullptr;

  // The local word of an object that is not counted. Inside a trace() it matches none, so that a
  // copy of any reference takes the slow path and is caught.
  uint32_t uncounted = tag::uncounted;

  // The thread's private counts of deferred objects. None is open while it is detached.
  uint32_t open_deferred = 0;
  Relaxed<int64_t>* deferred_counts = nullptr;

  Header* constructing = nullptr;  // the one place where an Object may be constructed now
  uint32_t release_depth = 0;      // deaths in progress on this stack
  uint32_t locks_held = 0;
  uint32_t no_collect_scopes = 0;
  bool owes_poll = false;   // work was put off because of a lock or a NoCollect
  bool owes_look = false;   // at whether a collection is due
  bool collecting = false;  // running the finalizers or destructors of a collection

  std::atomic<uint64_t> reading_since{0};  // the epoch of the lock-free load in flight, or zero
  const Type* tracing = nullptr;           // whose trace() runs now; or a stand-in for a policy

  FTGC_INLINE bool attached() const noexcept { return tag != tag::detached; }

  bool counts_objects() const noexcept { return inline_owner != heap; }

  // Whether the engine must not start user code that the thread did not ask for.
  bool inhibited() const noexcept { return locks_held + no_collect_scopes != 0; }

  // Leaves the look to the next `make`, safepoint or lock at which the thread may collect.
  void owe_look() noexcept {
    owes_look = true;
    if (inhibited()) {
      owes_poll = true;
    } else {
      open_bins = 0;
    }
  }

  // Called when a lock or a NoCollect ends.
  FTGC_INLINE void recall_owed_poll() noexcept {
    if (owes_poll && !inhibited()) [[unlikely]] {
      open_bins = 0;
    }
  }
};

void pay_owed_look() noexcept;

// Defined inline, so that an executable reaches it at a constant offset. The variant is part of the
// names in here, so code built for one cannot link against another.
inline namespace FTGC_VARIANT {

[[gnu::visibility("default")]] FTGC_THREAD_LOCAL inline constinit thread_local Context self;

// Where the table of page descriptors would start if it covered address zero.
extern uintptr_t page_table_origin;

// So that every file refers to its variant, whatever else it uses.
[[gnu::used]] static const uintptr_t* const variant_anchor = &page_table_origin;

}  // namespace FTGC_VARIANT

}  // namespace ftgc::detail
