// Allocation that gives a policy its reasons to collect.
#pragma once

#include <ftgc/ftgc.h>

#include <functional>
#include <string>
#include <vector>

#include "bench/harness/random.h"
#include "experiments/cli/policies/checks/checks.h"

namespace cli::checks {

// Makes small cycles. Half are garbage at once. The others first stay for a random time among those
// that it keeps, because some policies look at old objects only when more have grown old.
class Churn {
 public:
  explicit Churn(uint64_t seed, uint64_t stream = 0);
  ~Churn();

  // Sets the size of the kept cycles together.
  void keep(size_t bytes);

  // Some of the bytes are declared as lying outside the heap.
  void allocate(size_t bytes);

 private:
  struct Filler;
  struct Buffer;

  ftgc::Ref<Filler> make_cycle();

  bench::Random random_;
  std::vector<ftgc::Ref<Filler>> kept_;
  size_t allocated_ = 0;
};

// Calls `work` with 0 on this thread, and with each other number below `threads` on a new one.
void on_threads(size_t threads, const std::function<void(size_t)>& work);

// Allocates, and asks for no collection, until `done` or for `terms.patience` bytes. What it keeps
// alive grows meanwhile. `done` is called on this thread. Returns the bytes.
size_t allocate_until(const Terms& terms, const std::function<bool()>& done, size_t threads = 1);

// The same until `left` describes no garbage. Fails with that description if it never does.
std::string await_freeing(const Terms& terms, const std::function<std::string()>& left,
                          size_t threads = 1);

}  // namespace cli::checks
