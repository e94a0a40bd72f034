#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include <ftgc/record.h>

namespace ftgc {

// The heap as a trigger sees it. Sizes are samples, renewed each time that the program has
// allocated a sixteenth of what they measure, and they include garbage.
struct Usage {
  size_t live_bytes = 0;            // with those declared outside the heap
  size_t baseline_bytes = 0;        // the least of that since the last collection
  size_t whole_baseline_bytes = 0;  // and since the last that examined everything
  size_t young_bytes = 0;           // of generation 0

  // A clock: the pages that threads have begun to fill, and the bytes declared outside the heap.
  uint64_t allocated_bytes = 0;

  // Traced objects made less those freed since the last collection, and never below zero. It is
  // kept only for a trigger that `counts_objects`.
  size_t new_objects = 0;

  size_t threads = 0;     // that are attached
  size_t min_growth = 0;  // as in Options
  unsigned growth_percent = 0;

  // Whether the heap has grown by both `least` bytes and `percent` since it was `baseline`.
  bool has_grown(size_t baseline, size_t least, double percent) const {
    const size_t growth = live_bytes - std::min(live_bytes, baseline);
    return growth >= least &&
           static_cast<double>(growth) >= static_cast<double>(baseline) * percent / 100;
  }
  bool has_grown(size_t baseline) const { return has_grown(baseline, min_growth, growth_percent); }
};

struct Decision {
  Label cause = {};         // a collection is due if this is not empty
  bool everything = false;  // and it examines the whole heap without asking the policy

  // When to ask again at the latest. The engine also asks whenever it renews `live_bytes`.
  size_t again_after_bytes = SIZE_MAX;
  size_t again_after_objects = SIZE_MAX;
  std::chrono::nanoseconds again_after_time = std::chrono::nanoseconds::max();
};

enum class Event {
  idle,     // notify_idle()
  request,  // request_collection()
  exit,     // the program is ending
};

// Says when to collect. The engine calls triggers and the policy one at a time, on any thread. They
// must not use the heap or configure it. What they throw goes to the exception handler.
class Trigger {
 public:
  virtual ~Trigger() = default;

  virtual Decision check(const Usage& /*usage*/) { return {}; }

  // Except at exit, this comes straight after a `check`.
  virtual Decision on(Event /*event*/) { return {}; }

  // After every collection that took place, whoever asked for it, and even if this instance was
  // made while it ran.
  virtual void finished(const Collection& /*collection*/) {}

  // Whether it needs Usage::new_objects, which takes every allocation off the fast path.
  virtual bool counts_objects() const { return false; }
};

}  // namespace ftgc
