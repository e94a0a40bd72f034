#include <unistd.h>

#include "support/support.h"

namespace ftgc::test {
namespace {

class Stall : public HeapTest {
 protected:
  // Tries to collect, from a thread that is not attached, while `stay_away` has not returned. That
  // runs here, and gets the event that says the attempt is over. Returns what Stalled said.
  static std::string expect_stall(const std::function<void(Event& away, Event& over)>& stay_away) {
    configure({.stall_timeout = 200ms});
    Event away, over;
    std::string message;
    std::thread collector([&] {
      away.block();
      message = thrown_by<Stalled>([] { collect(); });
      over.set();
    });
    stay_away(away, over);
    collector.join();
    configure({.stall_timeout = 60s});
    return message;
  }

  static void block(Event& away, Event& over) {
    away.set();
    over.block();
  }
};

TEST_F(Stall, CollectThrowsStalledAndNamesTheThreadAndTheCure) {
  std::string message;
  const std::string printed = stderr_of([&] { message = expect_stall(block); });
  for (const std::string& text : {message, printed}) {
    EXPECT_TRUE(mentions(text, std::to_string(gettid())));
    EXPECT_TRUE(mentions(text, "ftgc::Detached"));
    EXPECT_TRUE(mentions(text, "safepoint()"));
  }
}

TEST_F(Stall, TheHeapIsUnharmedAndALaterCollectionWorks) {
  make_ring(3);
  expect_stall(block);
  EXPECT_EQ(Witness::alive(), 3U);
  EXPECT_EQ(collect().collected, 3U);
}

TEST_F(Stall, APauseIsCalledOffSoThatTheThreadsThatStoppedResume) {
  if (has_gil) GTEST_SKIP() << "the thread that stays away holds the one lock";
  Event resumed;
  make_ring(3);
  const Thread collector([] { EXPECT_EQ(collect().collected, 3U); });
  const Thread bystander([&] {
    poll_until([] { return stats().pauses_called_off >= 2; });
    resumed.set();
  });
  resumed.block();
  EXPECT_EQ(Witness::alive(), 3U);
}

TEST_F(Stall, AnAutomaticCollectionThatIsCalledOffIsTriedAgainLater) {
  if (has_gil) GTEST_SKIP() << "the thread that stays away holds the one lock";
  collect_eagerly();
  make_ring(3);
  while_running(cross_the_threshold);
  EXPECT_GT(stats().pauses_called_off, 0U);
  EXPECT_EQ(stats().collections, 0U);

  for (int i = 0; i < 1000 && Witness::alive() != 0; ++i) cross_the_threshold();
  EXPECT_EQ(Witness::alive(), 0U);
}

void allocate_until_over(Event& away, Event& over) {
  away.set();
  while (!over.is_set()) make_many<Pair>(2000);
}

TEST_F(Stall, ADestructorThatAllocatesDoesNotJoinAPause) {
  expect_stall([](Event& away, Event& over) {
    make<Actor>(nullptr, [&](Actor&) { allocate_until_over(away, over); });
  });
}

TEST_F(Stall, AFinalizerRunByAReleaseDoesNotJoinAPause) {
  expect_stall([](Event& away, Event& over) {
    make<Actor>([&](Actor&) { allocate_until_over(away, over); });
  });
}

TEST_F(Stall, AnActionRunByAReleaseDoesNotJoinAPause) {
  expect_stall([](Event& away, Event& over) {
    on_death(make<Leaf>(), [&] { allocate_until_over(away, over); });
  });
}

TEST_F(Stall, ADestructorThatJoinsAThreadHasNotVouchedForAPause) {
  expect_stall([](Event& away, Event& over) {
    make<Actor>(nullptr, [&](Actor&) {
      const Thread joined([&] {
        const Detached detached;
        block(away, over);
      });
    });
  });
}

}  // namespace
}  // namespace ftgc::test
