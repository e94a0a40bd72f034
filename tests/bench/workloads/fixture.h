#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"

namespace bench {

// An attached thread, on a heap where nothing is collected unasked.
class OnHeap : public testing::Test {
 protected:
  OnHeap() { ftgc::disable(); }
  ~OnHeap() override {
    ftgc::collect();
    ftgc::enable();
  }

  std::size_t live_objects() const { return Ftgc::live_objects() - objects_before_; }

  static Numbers measure(const Workload& workload, const std::vector<std::string>& assignments,
                         std::size_t threads = 1) {
    Trial trial({choose_arguments(workload.parameters, assignments, 1), threads},
                {.live_objects = Ftgc::live_objects});
    workload.run(trial);
    return trial.figures();
  }

 private:
  ftgc::Attached attached_;
  std::size_t objects_before_ = Ftgc::live_objects();
};

}  // namespace bench
