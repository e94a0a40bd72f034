// Rings of objects, and a running count of those that are abandoned and not yet destroyed.
#pragma once

#include <ftgc/ftgc.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace bench::studies {

// It owes nothing to the collector's own statistics, and unlike `ftgc::stats` costs the same
// whatever the size of the heap. It errs high, by less than `batch` for each thread.
class Backlog {
 public:
  static constexpr std::int64_t batch = 64;

  // Gives the new total.
  static std::int64_t add(std::size_t abandoned) {
    const auto change = static_cast<std::int64_t>(abandoned);
    return total.fetch_add(change, std::memory_order_relaxed) + change;
  }

  static void note_death() {
    if (++deaths % batch == 0) total.fetch_sub(batch, std::memory_order_relaxed);
  }

 private:
  static inline std::atomic<std::int64_t> total = 0;
  static inline thread_local std::int64_t deaths = 0;
};

struct Link : ftgc::Object {
  Link() = default;
  explicit Link(ftgc::Ref<Link>&& before) noexcept : previous(std::move(before)) {}
  ~Link() { Backlog::note_death(); }
  void trace(ftgc::Tracer& visit) { visit(previous, next); }

  ftgc::Ref<Link> previous;
  ftgc::Ref<Link> next;
};

// Doubly linked, and at least one link long.
inline ftgc::Ref<Link> make_ring(std::size_t length) {
  auto first = ftgc::make<Link>();
  auto last = first;
  for (std::size_t made = 1; made < length; ++made) {
    Link* const before = last.get();
    last = ftgc::make<Link>(std::move(last));
    before->next = last;
  }
  last->next = first;
  first->previous = std::move(last);
  return first;
}

}  // namespace bench::studies
