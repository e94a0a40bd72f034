#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include <ftgc/policy/heap_view.h>
#include <ftgc/record.h>

namespace ftgc {

// What a policy can do in the pause of an automatic collection. When it returns, the engine
// examines all that it proposed as one set. What names nothing, or is proposed twice, is ignored.
class Pause : public HeapView {
 public:
  // What the trigger said.
  virtual Label cause() = 0;

  // When the threads were asked to stop.
  virtual std::chrono::steady_clock::time_point began() = 0;

  // These two propose the objects of `max_age` or younger. Those that survive get the next age.
  virtual void propose_generation(int max_age) = 0;
  virtual void propose_page(PageId page, int max_age = oldest_age) = 0;

  // This leaves ages alone.
  virtual void propose_objects(ObjectIds objects) = 0;

  void propose_everything() { propose_generation(oldest_age); }

  // Takes today's pages out of the young generations unexamined, until they are allocated in again.
  virtual void pass_over_young() = 0;

  // Asks for a call of Policy::found_roots in this collection.
  virtual void report_roots() = 0;

  // Destroys the garbage in slices of about this length, with the program running in between. The
  // first slice counts from `began()`.
  virtual void limit_teardown(std::chrono::nanoseconds slice) = 0;

  // Calls `job` on the collector's threads, where it may use this pause. Any one call must be able
  // to finish all the work, and must return if none is left: the others may come late, or never.
  virtual void in_parallel(const std::function<void()>& job) = 0;

  // For the Collection record. A phase lasts until the next begins; a counter sums its values.
  virtual void phase(Label name) = 0;
  virtual void count(Label name, int64_t value) = 0;

 protected:
  ~Pause() = default;
};

}  // namespace ftgc
