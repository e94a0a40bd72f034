#include "support/support.h"

namespace ftgc::test {
namespace {

// A trace may read its own fields to decide what to report, although the teardown empties them.
using DependentTrace = HeapTest;

using Inline = std::array<Ref<Node>, 2>;
using Outside = std::vector<Ref<Node>>;

template <class Fields>
struct Conditional : Object {
  Fields ends{Ref<Node>(), Ref<Node>()};
  void trace(Tracer& visit) {
    visit(ends[0]);
    if (ends[0]) visit(ends[1]);
  }
};

struct Shape : Node {
  ~Shape() { slots = 0; }
  volatile size_t slots = 2;  // volatile keeps the destructor's store
};

template <class Fields>
struct Shaped : Object {
  Ref<Shape> shape = make<Shape>();
  Fields ends{Ref<Node>(), Ref<Node>()};

  Shaped() { shape->other = ref(this); }
  void trace(Tracer& visit) {
    for (size_t i = 0; i < shape->slots; ++i) visit(ends[i]);
    visit(shape);
  }
};

template <class Holder>
void expect_freed_rightly(size_t objects_in_each_cycle) {
  constexpr size_t cycles = 1000;
  for (size_t i = 0; i < cycles; ++i) {
    const auto holder = make<Holder>();
    for (Ref<Node>& end : holder->ends) {
      end = make<Node>();
      end->other = holder;
    }
  }
  EXPECT_EQ(collect().collected, cycles * objects_in_each_cycle);
  EXPECT_EQ(Witness::alive(), 0U);
  EXPECT_EQ(live_objects(), 0U);

  // A release of a cell that is already free would have broken the list that these come from.
  EXPECT_EQ(chain_length(make_chain(4 * cycles)), 4 * cycles);
}

TEST_F(DependentTrace, MayTestAFieldInTheCell) { expect_freed_rightly<Conditional<Inline>>(3); }
TEST_F(DependentTrace, MayTestAFieldInAVector) { expect_freed_rightly<Conditional<Outside>>(3); }

TEST_F(DependentTrace, MayAskOtherGarbageAboutFieldsInTheCell) {
  expect_freed_rightly<Shaped<Inline>>(4);
}

TEST_F(DependentTrace, MayAskOtherGarbageAboutFieldsInAVector) {
  expect_freed_rightly<Shaped<Outside>>(4);
}

}  // namespace
}  // namespace ftgc::test
