#include "support/support.h"

namespace ftgc::test {
namespace {

// Copying, dropping and upgrading references is safe on any thread at any time.
using AnyThread = HeapTest;

// Uses up the only reference to a chain.
void copy_upgrade_and_drop(Ref<Node>& chain) {
  const Weak<Node> weak = chain;
  Ref<Node> copy = chain;
  chain.reset();
  EXPECT_EQ(weak.lock(), copy);
  copy.reset();
  EXPECT_FALSE(weak.lock());
  EXPECT_EQ(Witness::alive(), 0U);
}

TEST_F(AnyThread, ReferencesWorkWhileDetached) {
  auto chain = make_chain(100);
  const Detached detached;
  copy_upgrade_and_drop(chain);
  EXPECT_FALSE(is_attached());
}

TEST_F(AnyThread, ReferencesWorkOnAThreadThatWasNeverAttached) {
  auto chain = make_chain(100);
  on_unattached_thread([&] {
    copy_upgrade_and_drop(chain);
    EXPECT_FALSE(is_attached());
  });
}

TEST_F(AnyThread, ReferencesWorkInAThreadLocalDestructor) {
  struct Holder {
    ~Holder() { copy_upgrade_and_drop(chain); }
    Ref<Node> chain;
  };
  // One is constructed before the thread first attaches, and so outlasts what that set up.
  for (const bool before_attaching : {true, false}) {
    on_unattached_thread([&] {
      if (!before_attaching) const Attached first;
      thread_local Holder holder;
      const Attached attached;
      holder.chain = make_chain(100);
    });
  }
  EXPECT_EQ(Witness::destroyed(), 200U);
}

TEST_F(AnyThread, ADropAttachesForTheUserCodeThatItRuns) {
  auto actor = make<Actor>([](Actor&) { EXPECT_TRUE(is_attached()); },
                           [](Actor&) { EXPECT_NO_THROW(make<Pair>()); });
  on_unattached_thread([&] { actor.reset(); });
  EXPECT_EQ(Witness::destroyed(), 1U);
}

// A reference that moved unseen during a pause would make the ring look like garbage.
TEST_F(AnyThread, AnUnattachedThreadMayPassReferencesAroundDuringCollections) {
  Ref<Node> held = make_ring(10);
  const Weak<Node> weak = held;
  AtomicRef<Node> field;
  {
    const Repeater juggler([&] {
      field = weak.lock();
      held.reset();
      const Ref<Node> loaded = field.load();
      field = nullptr;
      held = loaded;
    });
    for (int i = 0; i < 300; ++i) {
      if (i % 10 == 0) juggler.await_step();
      ASSERT_EQ(collect().collected, 0U);
    }
  }
  EXPECT_EQ(chain_length(held), 10U);
}

}  // namespace
}  // namespace ftgc::test
