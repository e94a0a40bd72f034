#include "support/support.h"

namespace ftgc::test {
namespace {

using Exit = HeapTest;

// What returning from main does: the thread's own Attached has ended by then.
[[noreturn]] void leave_main() {
  const Detached detached;
  std::exit(0);
}

void say(const char* words) { std::fputs(words, stderr); }

Ref<Actor> static_actor;

void exit_with_a_ref_in_a_static() {
  static_actor = make<Actor>([](Actor&) { say("finalized"); });
  leave_main();
}

TEST_F(Exit, AStaticDestructorMayDropAReference) {
  EXPECT_EXIT(exit_with_a_ref_in_a_static(), testing::ExitedWithCode(0), "^finalized$");
}

// Constructed before the engine has started, so destroyed after anything that the engine set up.
struct LastUser {
  ~LastUser() {
    if (!node) return;
    const Attached attached;
    const Weak<Node> weak = node;
    make_ring(2);
    if (collect().collected == 2 && weak.lock()->witness.whole()) say("usable");
  }
  Ref<Node> node;
} last_user;

void exit_with_a_late_user() {
  last_user.node = make<Node>();
  leave_main();
}

TEST_F(Exit, TheHeapIsNeverDestroyed) {
  EXPECT_EXIT(exit_with_a_late_user(), testing::ExitedWithCode(0), "^usable$");
}

void exit_with_pending_actions() {
  const auto first = make<Leaf>();
  const auto second = make<Leaf>();
  on_death(first, [] { say("1"); });
  on_death(second, [] { say("2"); });
  on_death(first, [] { say("cancelled"); }).cancel();
  on_death(first, [] { say("3"); });
  on_death(second, [] { say("0"); }).run();
  leave_main();
}

TEST_F(Exit, PendingActionsRunNewestFirst) {
  EXPECT_EXIT(exit_with_pending_actions(), testing::ExitedWithCode(0), "^0321$");
}

// Returns once the thread is running. Nothing joins it.
void abandon_thread(void (*forever)()) {
  const auto started = std::make_shared<Event>();
  std::thread([=] {
    const Attached attached;
    started->set();
    for (;;) forever();
  }).detach();
  started->wait();
}

void exit_among_threads() {
  static Mutex held;
  held.lock();
  collect_eagerly();
  static_actor = make<Actor>([](Actor&) { say("finalized"); });
  abandon_thread([] { litter(100); });
  abandon_thread([] { collect(); });
  abandon_thread([] { Event().wait(); });
  abandon_thread([] { held.lock(); });
  leave_main();
}

TEST_F(Exit, MainMayReturnWhileThreadsRunOrWait) {
  EXPECT_EXIT(exit_among_threads(), testing::ExitedWithCode(0), "^finalized$");
}

void exit_while_a_thread_runs_the_action() {
  static Cleanup* const cleanup = new Cleanup;
  static std::atomic<int> runs = 0;
  const auto target = make<Leaf>();
  *cleanup = on_death(target, [] {
    if (++runs > 1) std::_Exit(1);
  });
  abandon_thread([] {
    safepoint();
    cleanup->run();
  });
  leave_main();
}

TEST_F(Exit, AnActionThatRacesWithExitRunsAtMostOnce) {
  for (int i = 0; i < 10; ++i) {
    EXPECT_EXIT(exit_while_a_thread_runs_the_action(), testing::ExitedWithCode(0), "^$");
  }
}

// Returns once an automatic collection has begun to run the script on the finalizer thread.
void finalize_in_background(void (*script)()) {
  static Event started;
  configure({.finalizer_thread = true});
  marry(make<Actor>(), make<Actor>([=](Actor&) {
          started.set();
          script();
        }));
  collect_eagerly();
  while (!started.is_set()) litter(100);
}

void exit_during_a_background_finalizer() {
  static Event leaving;
  std::atexit([] { say(", then statics"); });
  finalize_in_background([] {
    leaving.wait();
    std::this_thread::sleep_for(50ms);  // an exit that did not wait would be over by then
    say("finalized");
  });
  leaving.set();
  leave_main();
}

TEST_F(Exit, TheFinalizerThreadFinishesItsCollectionFirst) {
  EXPECT_EXIT(exit_during_a_background_finalizer(), testing::ExitedWithCode(0),
              "^finalized, then statics$");
}

void exit_from_a_background_finalizer() {
  finalize_in_background([] { std::exit(3); });
  Event().wait();
}

TEST_F(Exit, AFinalizerMayEndTheProgramFromTheFinalizerThread) {
  EXPECT_EXIT(exit_from_a_background_finalizer(), testing::ExitedWithCode(3), "^$");
}

void exit_with_a_late_user_and_a_finalizer_thread() {
  configure({.finalizer_thread = true});
  collect();
  exit_with_a_late_user();
}

TEST_F(Exit, CollectStillWorksOnceTheFinalizerThreadHasFinished) {
  EXPECT_EXIT(exit_with_a_late_user_and_a_finalizer_thread(), testing::ExitedWithCode(0),
              "^usable$");
}

}  // namespace
}  // namespace ftgc::test
