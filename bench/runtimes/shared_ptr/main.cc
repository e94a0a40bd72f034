// The worker for std::shared_ptr on mimalloc.
#include <mimalloc.h>

#include <iostream>
#include <string>
#include <thread>

#include "bench/harness/driver.h"
#include "bench/runtimes/shared_ptr/adapter.h"
#include "bench/suites/suites.h"

int main(int argc, char** argv) {
  using namespace bench;
  if (!mi_is_in_heap_region(std::make_shared<int>().get())) {
    std::cerr << "this build of mimalloc does not replace operator new\n";
    return failed;
  }
  // Until a second thread has existed, libstdc++ counts without atomic instructions.
  std::thread([] {}).join();
  return drive({.runtime = std::string(SharedPtr::name),
                .configuration = "std::make_shared on mimalloc " + std::to_string(mi_version()) +
                                 ", after a second thread has existed. Links that would close a "
                                 "cycle are weak. Its map is tbb::concurrent_hash_map.",
                .workloads = portable_suites()},
               {argv, argv + argc});
}
