#include "support/support.h"

namespace ftgc::test {
namespace {

using Threads = HeapTest;

TEST_F(Threads, RunAttachedWithTheirArguments) {
  int seen = 0;
  Thread thread(
      [](int& out, std::unique_ptr<int> in) {
        EXPECT_TRUE(is_attached());
        out = *in;
      },
      std::ref(seen), std::make_unique<int>(5));
  EXPECT_TRUE(thread.joinable());
  EXPECT_NE(thread.get_id(), std::this_thread::get_id());
  thread.join();
  EXPECT_FALSE(thread.joinable());
  EXPECT_EQ(seen, 5);
}

TEST_F(Threads, AreJoinedWhenTheHandleEndsOrIsReplaced) {
  int finished = 0;
  {
    Thread thread([&] { ++finished; });
    thread = Thread();
    EXPECT_EQ(finished, 1);
    thread = Thread([&] { ++finished; });
  }
  EXPECT_EQ(finished, 2);
}

TEST_F(Threads, ReleaseTheirCapturesAndArgumentsBeforeTheJoinReturns) {
  Thread([captured = make<Node>()](const Ref<Node>&) {}, make<Node>()).join();
  EXPECT_EQ(Witness::destroyed(), 2U);
}

TEST_F(Threads, JoinDetachesWhileItWaits) {
  make_ring(2);
  Thread([] { EXPECT_EQ(collect().collected, 2U); }).join();
  EXPECT_TRUE(is_attached());
}

TEST_F(Threads, JoiningNoThreadThrowsAndLeavesTheCallerAttached) {
  EXPECT_THROW(Thread().join(), std::system_error);
  EXPECT_TRUE(is_attached());
}

}  // namespace
}  // namespace ftgc::test
