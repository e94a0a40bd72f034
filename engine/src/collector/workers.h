#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include <absl/functional/function_ref.h>
#include <ftgc/detail/context.h>
#include <ftgc/tracer.h>

#include "collector/marks.h"

namespace ftgc::detail {

// Memory for one worker's buffers, which are too large for the stack of a user's thread.
class Workspace {
 public:
  template <class T, class... Args>
  T& emplace(Args&&... args) {
    static_assert(sizeof(T) <= sizeof bytes_ && std::is_trivially_destructible_v<T>);
    return *new (bytes_) T(std::forward<Args>(args)...);
  }

 private:
  alignas(64) std::byte bytes_[size_t{160} << 10];
};

// A scope for code that must not use the heap. The thread looks detached, so that any use takes a
// slow path, which reports it.
class HeapForbidden {
 public:
  HeapForbidden() noexcept { self.open_bins = 0; }
  ~HeapForbidden() {
    self.tracing = tracing_;
    self.uncounted = uncounted_;
    self.open_deferred = open_deferred_;
    self.tag = tag_;
  }
  HeapForbidden(const HeapForbidden&) = delete;
  HeapForbidden& operator=(const HeapForbidden&) = delete;

  // The culprit outside any trace().
  static inline constinit Type policy;

 private:
  uint32_t tag_ = std::exchange(self.tag, tag::detached);
  uint32_t open_deferred_ = std::exchange(self.open_deferred, 0);
  uint32_t uncounted_ = std::exchange(self.uncounted, tag::detached);
  const Type* tracing_ = std::exchange(self.tracing, &policy);
};

// How many workers this much of the heap is worth.
unsigned workers_for(size_t bytes) noexcept;
unsigned workers_for(PageSet set) noexcept;

// Runs `job` on up to `workers` threads, inside a pause. Any one call must be able to finish all
// the work, and must return at once if none is left: the other workers may come late, or never.
void run_job(unsigned workers, absl::FunctionRef<void(Workspace&)> job) noexcept;

// For work that cannot be shared.
void run_alone(absl::FunctionRef<void(Workspace&)> job) noexcept;

// Deals a set out to the workers, a few neighbouring pages at a time.
class Dealer {
 public:
  explicit Dealer(PageSet set) : set_(set) {}

  template <class Visit>
  void for_my_share(Visit visit) {
    constexpr size_t hand = 16;
    for (size_t begin; (begin = next_.fetch_add(hand, std::memory_order_relaxed)) < set_.size();) {
      for (Extent& extent : set_.subspan(begin, std::min(hand, set_.size() - begin))) visit(extent);
    }
  }

 private:
  PageSet set_;
  std::atomic<size_t> next_ = 0;
};

// From inside a job. A trace() that uses the heap is reported with the name of its type.
inline void trace_objects(const Type& type, Objects objects, Tracer& tracer) noexcept {
  if (type.trace == nullptr) return;
  self.tracing = &type;
  type.trace(objects, tracer);
}

// The same for objects of any types, with one call for each run of a type.
inline void trace_mixed(Objects objects, Tracer& tracer) noexcept {
  for (size_t begin = 0, end = 0; begin < objects.size(); begin = end) {
    const Type& type = type_at(objects[end++]);
    while (end < objects.size() && &type_at(objects[end]) == &type) ++end;
    trace_objects(type, objects.subspan(begin, end - begin), tracer);
  }
}

}  // namespace ftgc::detail
