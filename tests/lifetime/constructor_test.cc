#include "support/support.h"

namespace ftgc::test {
namespace {

using Constructor = HeapTest;

// Runs a script in its constructor, with a child in place.
struct Builder : Object {
  explicit Builder(const std::function<void(Builder&)>& script) {
    script(*this);
    built = true;
  }
  void trace(Tracer& visit) {
    EXPECT_TRUE(built) << "traced before its constructor had ended";
    visit(child, self);
  }
  void finalize() const { EXPECT_TRUE(built) << "finalized though its constructor threw"; }

  Ref<Node> child = make<Node>();
  Ref<Builder> self;
  bool built = false;
};

// Runs the script in a constructor that then throws.
void fail_after(const std::function<void(Builder&)>& script) {
  EXPECT_THROW(make<Builder>([&](Builder& self) {
                 script(self);
                 throw std::runtime_error("no");
               }),
               std::runtime_error);
}

TEST_F(Constructor, MayStoreAChildAndThenCollect) {
  const auto builder = make<Builder>([](Builder& self) {
    self.child->next = self.child;
    EXPECT_EQ(collect().collected, 0U);
    on_thread([] { EXPECT_EQ(collect().collected, 0U); });
  });
  EXPECT_EQ(builder->child->next, builder->child);
  builder->child->next.reset();
}

TEST_F(Constructor, MayTieItsObjectIntoACycle) {
  make<Builder>([](Builder& self) {
    self.self = ref(&self);
    self.child->other = self.self;
    EXPECT_EQ(collect().collected, 0U);
  });
  EXPECT_EQ(collect().collected, 2U);
}

TEST_F(Constructor, MayShareItsObjectWithAnotherThread) {
  Ref<Builder> theirs;
  const auto ours = make<Builder>(
      [&](Builder& self) { Thread([&, given = ref(&self)] { theirs = given; }).join(); });
  EXPECT_EQ(theirs, ours);
  EXPECT_EQ(refcount(ours), 2U);
}

TEST_F(Constructor, AWeakReferenceIsNullUntilItHasEnded) {
  Weak<Builder> weak;
  const auto builder = make<Builder>([&](Builder& self) {
    weak = ref(&self);
    EXPECT_FALSE(weak.lock());
    EXPECT_TRUE(weak.expired());
  });
  EXPECT_EQ(weak.lock(), builder);
}

TEST_F(Constructor, ThatThrowsReleasesItsFieldsAndRunsNoFinalizer) {
  fail_after([](Builder&) {});
  EXPECT_EQ(Witness::destroyed(), 1U);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Constructor, ThatThrowsMayHaveReferredToItself) {
  Weak<Builder> weak;
  fail_after([&](Builder& self) { weak = self.self = ref(&self); });
  EXPECT_FALSE(weak.lock());
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Constructor, ARefThatEscapedFromOneThatThrewKeepsOnlyTheStorage) {
  Ref<Builder> escaped;
  fail_after([&](Builder& self) { escaped = ref(&self); });
  EXPECT_EQ(Witness::alive(), 0U);
  EXPECT_EQ(live_objects(), 1U);
  EXPECT_FALSE(Weak(escaped).lock());

  make_ring(2)->other = escaped;
  EXPECT_EQ(collect().collected, 2U);
  auto held = copies(escaped, 3);
  escaped.reset();
  on_thread([&] { held.clear(); });
  EXPECT_EQ(live_objects(), 0U);
  EXPECT_EQ(Witness::destroyed(), 3U);
}

TEST_F(Constructor, OfAnEarlierBaseMayThrowBeforeObjectIsConstructed) {
  struct Early {
    Early() { throw std::runtime_error("no"); }
  };
  struct Late : Early, Object {};
  EXPECT_THROW(make<Late>(), std::runtime_error);
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(Constructor, MayCatchTheFailureOfOneInsideIt) {
  const auto outer = make<Builder>([](Builder&) { fail_after([](Builder&) {}); });
  EXPECT_EQ(live_objects(), 2U);
}

TEST_F(Constructor, NoCountIsLostToAThreadThatTakesAReferenceAsItEnds) {
  struct Eager : Object {
    Eager(std::atomic<Eager*>& box, int delay) {
      box.store(this, std::memory_order_release);
      for (int spin = 0; spin < delay && box.load(std::memory_order_relaxed) != nullptr; ++spin) {
      }
    }
  };
  configure({.switch_interval = 100us});
  std::atomic<Eager*> box = nullptr;
  Ref<Eager> ours, theirs;
  int round = 0;
  run_race(5000, {.prepare = [&] { box = nullptr; },
                  .ours = [&] { ours = make<Eager>(box, ++round % 400); },
                  .theirs =
                      [&] {
                        for (int spin = 0; spin < 2000 && box.load() == nullptr; ++spin) {
                        }
                        poll_until([&] { return box.load() != nullptr; });
                        theirs = ref(box.load());
                      },
                  .check = [&] { EXPECT_EQ(refcount(ours), 2U); }});
}

}  // namespace
}  // namespace ftgc::test
