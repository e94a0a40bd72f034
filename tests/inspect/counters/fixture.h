#pragma once

#include <ftgc/ftgc.h>
#include <gtest/gtest.h>

#include "support/threads.h"

namespace ftgc::test {

struct Atom : Object {};

struct Link : Object {
  Ref<Object> next;
  void trace(Tracer& visit) { visit(next); }
};

struct Finalized : Link {
  void finalize() { next.reset(); }
};

class CountersTest : public testing::Test {
 protected:
  CountersTest() { disable(); }

  static Counters during(const Task& task) {
    const Counters before = counters();
    task();
    return counters() - before;
  }

 private:
  Attached attached_;
};

}  // namespace ftgc::test
