#include "inspect/named_thread.h"

namespace ftgc::test {
namespace {

class LastThread : public HeapTest {
 protected:
  void SetUp() override {
    if (has_gil) GTEST_SKIP() << "no other thread runs while the collector holds the one lock";
    HeapTest::SetUp();
  }
};

TEST_F(LastThread, IsRecordedWithItsNameAndForgottenByTheNextPause) {
  const auto [collection, id] = collect_beside("worker-7");
  EXPECT_EQ(collection.pauses[0].last_thread.id, id);
  EXPECT_EQ(collection.pauses[0].last_thread.name(), "worker-7");
  EXPECT_EQ(collect().pauses[0].last_thread, ThreadLabel());
}

TEST_F(LastThread, IsTheLaterOfTwoWhicheverStartedFirst) {
  for (size_t late = 0; late < 2;) {
    const size_t called_off = stats().pauses_called_off;
    std::array<Event, 2> started;
    Event early_left, collected;
    int late_id = 0;
    const auto arrive = [&](size_t index) {
      if (index == late) late_id = gettid();
      make<Leaf>();  // opens the bins, which a request to stop closes
      started[index].set();
      while (detail::self.open_bins != 0) std::this_thread::yield();
      if (index == late) early_left.block();
      const Detached detached;
      early_left.set();
      collected.block();
    };
    const Thread first(arrive, size_t{0});
    started[0].wait();
    const Thread second(arrive, size_t{1});
    started[1].wait();
    const Collection collection = collect();
    collected.set();
    if (stats().pauses_called_off != called_off) continue;  // they left before the pause that held
    EXPECT_EQ(collection.pauses[0].last_thread.id, late_id);
    ++late;
  }
}

TEST_F(LastThread, IsInTheLog) {
  configure({.log = true});
  int id = 0;
  const std::string line = stderr_of([&] { id = collect_beside("two\nlines").second; });
  EXPECT_TRUE(
      mentions(line, R"( last_thread="two\u000alines" last_thread_id=)" + std::to_string(id)));
  EXPECT_EQ(std::ranges::count(line, '\n'), 1);
}

using Logging = HeapTest;

TEST_F(Logging, PrintsOneLineForEachCollectionWhileItIsOn) {
  EXPECT_EQ(stderr_of([] { collect(); }), "");
  configure({.log = true});
  const Ref<Node> kept = make_ring(2);
  make_ring(3);
  const std::string line = stderr_of([] { collect(); });
  EXPECT_TRUE(line.starts_with("ftgc: collection=2 at=")) << line;
  EXPECT_TRUE(mentions(line, R"(s cause="collect" generation=2 examined=5 collected=3 revived=0 )"
                             "pauses=1 pause="));
  EXPECT_FALSE(mentions(line, "last_thread"));
  EXPECT_EQ(std::ranges::count(line, '\n'), 1);

  configure({.log = false});
  EXPECT_EQ(stderr_of([] { collect(); }), "");
}

TEST_F(Logging, NamesThePolicyOfEachAutomaticCollection) {
  configure({.policy = "full", .log = true});
  collect_eagerly();
  const std::string lines = stderr_of(cross_the_threshold);
  EXPECT_GT(stats().collections, 1U);
  EXPECT_EQ(static_cast<size_t>(std::ranges::count(lines, '\n')), stats().collections);
  EXPECT_TRUE(mentions(lines, R"( policy="full" )"));
}

TEST_F(LastThread, ACollectionThatNeverStartsIsLoggedAsSkipped) {
  configure({.stall_timeout = 1ms, .log = true});
  const std::string lines =
      stderr_of([] { while_running([] { EXPECT_THROW(collect(), Stalled); }); });
  EXPECT_TRUE(mentions(lines, "ftgc: skipped at="));
}

TEST(LogVariable, TurnsItOn) {
  setenv("FTGC_LOG", "True", 1);
  EXPECT_TRUE(mentions(stderr_of([] { collect(); }), "collection=1"));
  EXPECT_EQ(options().log, true);
}

TEST(LogVariable, RefusesAFileName) {
  setenv("FTGC_LOG", "gc.log", 1);
  EXPECT_TRUE(mentions(thrown_by<std::invalid_argument>(options), R"(FTGC_LOG is "gc.log")"));
}

TEST(OrdinaryBuild, KeepsNoCounters) {
  const Attached attached;
  make_ring(3);
  collect();
  EXPECT_EQ(counters(), Counters());
}

}  // namespace
}  // namespace ftgc::test
