#include <string>
#include <vector>

#include "inspect/counters/fixture.h"

namespace ftgc::test {
namespace {

class Operations : public CountersTest {
 protected:
  // Every count that is not zero, so that one comparison checks them all.
  static std::string of(const Task& task) {
    const Counters change = during(task);
    std::string text;
    const auto add = [&](const char* name, uint64_t count) {
      if (count != 0) text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + name;
    };
    add("local", change.local);
    add("shared", change.shared);
    add("immortal", change.immortal);
    add("deferred", change.deferred);
    add("queued", change.queued);
    add("handed off", change.handed_off);
    add("merged", change.merged);
    return text;
  }

  Task copies(size_t count) {
    return [this, count] { const std::vector<Ref<Object>> held(count, object); };
  }

  Ref<Object> object = make<Atom>();
};

TEST_F(Operations, TheOwnersAreLocalAndWriteNothingShared) {
  EXPECT_EQ(of(copies(5)), "10 local");
  EXPECT_EQ(during(copies(5)).shared_writes, 0U);
  EXPECT_EQ(of([&] { object.reset(); }), "1 local");
}

TEST_F(Operations, MakingAndMovingAreNotOperations) {
  Ref<Atom> made, moved;
  EXPECT_EQ(of([&] { made = make<Atom>(), moved = std::move(made); }), "");
}

TEST_F(Operations, AnotherThreadsAreSharedAndEachIsOneWrite) {
  EXPECT_EQ(of([&] { on_thread(copies(5)); }), "10 shared");
  on_thread([&] { EXPECT_EQ(during(copies(5)).shared_writes, 10U); });
  EXPECT_EQ(of([&] { object.reset(); }), "1 local");
}

TEST_F(Operations, AThreadThatMustAttachFirstCountsOnce) {
  EXPECT_EQ(of([&] { on_unattached_thread(copies(5)); }), "10 shared");
}

TEST_F(Operations, CountsThatSpillCountOnce) {
  EXPECT_EQ(of(copies(100'000)), "200000 local");
  EXPECT_EQ(of([&] { on_thread(copies(100'000)); }), "200000 shared");
}

TEST_F(Operations, Immortal) {
  EXPECT_EQ(of([&] { make_immortal(object); }), "1 merged");
  EXPECT_EQ(of(copies(3)), "6 immortal");
  EXPECT_EQ(of([&] { on_thread(copies(3)); }), "6 immortal");
}

TEST_F(Operations, Deferred) {
  EXPECT_EQ(of([&] { defer_counts(object); }), "1 merged");
  EXPECT_EQ(of(copies(3)), "6 deferred");
  EXPECT_EQ(of([&] { on_thread(copies(3)); }), "6 deferred");
}

TEST_F(Operations, DroppingTheOnlyReferenceElsewhereIsAHandOff) {
  EXPECT_EQ(of([&] { on_thread([&] { object.reset(); }); }), "1 handed off");
}

TEST_F(Operations, AQueuedDropIsNotCountedAgainWhenItsOwnerMerges) {
  Ref<Object> given = object;
  EXPECT_EQ(of([&] { while_running([&] { given.reset(); }); }), "1 queued");
  EXPECT_EQ(of(safepoint), "1 merged");
  EXPECT_EQ(of(copies(1)), "2 shared");
}

TEST_F(Operations, ADropperMergesForAnOwnerThatIsAway) {
  Ref<Object> given = object;
  EXPECT_EQ(of([&] { on_thread([&] { given.reset(); }); }), "1 queued, 1 merged");
}

TEST_F(Operations, TheOwnersLastDropMergesIfOthersHoldTheObject) {
  Ref<Object> theirs;
  on_thread([&] { theirs = object; });
  EXPECT_EQ(of([&] { object.reset(); }), "1 local, 1 merged");
  EXPECT_EQ(of([&] { theirs.reset(); }), "1 shared");
}

TEST_F(Operations, UpgradesAndAtomicLoadsAreCopies) {
  const Weak<Object> weak(object);
  const AtomicRef<Object> slot(object);
  const Task read = [&] { EXPECT_EQ(weak.lock(), slot.load()); };
  EXPECT_EQ(of(read), "4 local");
  EXPECT_EQ(of([&] { on_thread(read); }), "4 shared");
  defer_counts(object);
  EXPECT_EQ(of([&] { on_thread(read); }), "4 deferred");
  make_immortal(object);
  EXPECT_EQ(of([&] { on_thread(read); }), "4 immortal");
}

TEST_F(Operations, TheReferenceThatAFinalizerRunsUnderIsLeftOut) {
  EXPECT_EQ(of([] { make<Finalized>(); }), "1 local");
}

TEST_F(Operations, ACollectionCountsOnlyTheReferencesThatLeaveTheGarbage) {
  Ref<Link> self_loop = make<Link>();
  self_loop->next = self_loop;
  self_loop.reset();
  EXPECT_EQ(of([] { EXPECT_EQ(collect().collected, 1U); }), "");

  Ref<List<Object>> list = make<List<Object>>();
  list->push_back(list);
  list->push_back(object);
  list.reset();
  EXPECT_EQ(of([] { EXPECT_EQ(collect().collected, 1U); }), "1 local");
}

TEST_F(Operations, PinningGarbageForItsFinalizerIsLeftOut) {
  Ref<Finalized> loop = make<Finalized>();
  loop->next = loop;
  loop.reset();
  EXPECT_EQ(of([] { EXPECT_EQ(collect().collected, 1U); }), "1 shared, 1 merged");
}

TEST_F(Operations, RacesLoseNoneAndRetriesAddNone) {
  const AtomicRef<Object> slot(object);
  const Counters change = during([&] {
    in_parallel(4, [&](size_t /*index*/) {
      for (int round = 0; round < 20'000; ++round) EXPECT_EQ(Ref<Object>(object), slot.load());
    });
  });
  EXPECT_EQ(change.shared, 4U * 20'000 * 4);
  EXPECT_EQ(change.operations(), change.shared);
}

}  // namespace
}  // namespace ftgc::test
