#include "support/support.h"

namespace ftgc::test {
namespace {

class CheckedBuild : public HeapTest {
 protected:
  void SetUp() override {
    if (!detail::checked) GTEST_SKIP() << "needs -DFTGC_CHECKED=ON";
    HeapTest::SetUp();
  }
};

TEST_F(CheckedBuild, CatchesAFieldUsedWhileNotAttached) {
  const auto node = make<Node>();
  const Detached detached;
  EXPECT_DEATH(node->next.reset(), "Node.*attached|attached.*Node");
}

// Honest in the first collection, which is as far as an ordinary build looks.
struct Fickle : Object {
  Ref<Node> child = make<Node>();
  bool repeats = false;
  void trace(Tracer& visit) {
    visit(child);
    if (repeats) visit(child);
  }
};

TEST_F(CheckedBuild, CatchesAnEdgeReportedTwiceAtAnyTime) {
  const auto objects = make_many<Fickle>(5000);
  collect();
  objects.back()->repeats = true;
  EXPECT_DEATH(collect(), "Fickle.*twice|twice.*Fickle");
}

TEST_F(CheckedBuild, CatchesAReferenceToAFreedObject) {
  const auto neighbour = make<Node>();  // keeps the page, and so its type
  union Forgery {
    Forgery() : bits() {}
    ~Forgery() {}
    std::array<char, sizeof(Ref<Node>)> bits;
    Ref<Node> reference;
  } forgery;
  auto node = make<Node>();
  std::copy_n(reinterpret_cast<const char*>(&node), sizeof node, forgery.bits.begin());
  node.reset();
  EXPECT_DEATH(forgery.reference->next.reset(), "Node.*free|free.*Node");
}

TEST_F(CheckedBuild, CatchesAWriteToAFreedObject) {
  struct Counter : Object {
    volatile long value = 0;
  };
  const auto neighbour = make<Counter>();
  const auto write_then_reuse = [] {
    Counter* const dangling = make<Counter>().get();
    dangling->value = 1;
    make_many<Counter>(10'000);
  };
  // AddressSanitizer, where it is on, sees the write before the engine can.
  EXPECT_DEATH(write_then_reuse(), "Counter.*free|free.*Counter|use-after-poison");
}

}  // namespace
}  // namespace ftgc::test
