#include "support/support.h"

namespace ftgc::test {
namespace {

using Locks = HeapTest;

struct Account : Object {
  long balance = 0;
  void deposit(long amount) {
    const Lock lock(this);
    balance += amount;
  }
};

// Calls its argument with some lock held.
using Locking = std::function<void(const Task&)>;

Locking locking(Mutex& mutex) {
  return [&mutex](const Task& task) {
    const std::lock_guard guard(mutex);
    task();
  };
}

Locking locking(const Ref<Account>& account) {
  return [account](const Task& task) {
    const Lock lock(account);
    task();
  };
}

// The holder polls, detaches and collects: a lock let go at any of these would lose an increment.
void expect_exclusion(const Locking& locked) {
  constexpr size_t threads = 4;
  constexpr size_t rounds = 2000;
  size_t total = 0;
  in_parallel(threads, [&](size_t) {
    for (size_t round = 0; round < rounds; ++round) {
      locked([&] {
        const size_t before = total;
        safepoint();
        if (round % 10 == 0) const Detached detached;
        if (round % 200 == 0) collect();
        total = before + 1;
      });
    }
  });
  EXPECT_EQ(total, threads * rounds);
}

TEST_F(Locks, AMutexIsNeverReleasedBehindItsHoldersBack) {
  Mutex mutex;
  expect_exclusion(locking(mutex));
}

TEST_F(Locks, ALockIsNeverReleasedBehindItsHoldersBack) {
  expect_exclusion(locking(make<Account>()));
}

void expect_a_waiter_to_detach(const Locking& locked) {
  Event started;
  bool entered = false;
  Thread waiter;
  locked([&] {
    waiter = Thread([&] {
      started.set();
      locked([&] { entered = is_attached(); });
    });
    started.wait();
    make_ring(2);
    EXPECT_EQ(collect().collected, 2U);
    EXPECT_FALSE(entered);
  });
  waiter.join();
  EXPECT_TRUE(entered);
}

TEST_F(Locks, TheHolderOfAMutexMayCollectWhileAnotherThreadWaits) {
  Mutex mutex;
  expect_a_waiter_to_detach(locking(mutex));
}

TEST_F(Locks, TheHolderOfALockMayCollectWhileAnotherThreadWaits) {
  expect_a_waiter_to_detach(locking(make<Account>()));
}

void expect_collections_to_wait(const Locking& locked) {
  collect_eagerly();
  bool finalized = false;
  locked([&] {
    {
      const auto actor = make<Actor>([&](Actor&) { locked([&] { finalized = true; }); });
      actor->partner = actor;
    }
    cross_the_threshold();
    EXPECT_EQ(stats().collections, 0U);
  });
  cross_the_threshold();
  EXPECT_TRUE(finalized);
}

TEST_F(Locks, AFinalizerThatNeedsAHeldMutexRunsLater) {
  Mutex mutex;
  expect_collections_to_wait(locking(mutex));
}

TEST_F(Locks, AFinalizerThatNeedsAHeldLockRunsLater) {
  expect_collections_to_wait(locking(make<Account>()));
}

TEST_F(Locks, TryLockFailsWhileAMutexIsHeld) {
  Mutex mutex;
  ASSERT_TRUE(mutex.try_lock());
  on_thread([&] { EXPECT_FALSE(mutex.try_lock()); });
  mutex.unlock();
  on_thread([&] { EXPECT_TRUE(std::unique_lock(mutex, std::try_to_lock).owns_lock()); });
}

TEST_F(Locks, AMutexWorksOnThreadsThatAreNotAttached) {
  Mutex mutex;
  long total = 0;
  in_parallel(3, [&](size_t) {
    const Detached detached;
    for (int i = 0; i < 20'000; ++i) {
      const std::lock_guard guard(mutex);
      total += is_attached() ? 0 : 1;
    }
  });
  EXPECT_EQ(total, 60'000);
}

TEST_F(Locks, AThreadMayLockAnObjectAgain) {
  const auto account = make<Account>();
  {
    const Lock twice(account, account);
    account->deposit(1);
  }
  on_thread([&] { account->deposit(1); });
  EXPECT_EQ(account->balance, 2);
}

TEST_F(Locks, TwoObjectsMayBeLockedInEitherOrder) {
  const auto accounts = make_many<Account>(2);
  in_parallel(4, [&](size_t thread) {
    const auto& from = accounts[thread % 2];
    const auto& to = accounts[1 - thread % 2];
    for (int i = 0; i < 20'000; ++i) {
      const Lock lock(from, to);
      --from->balance;
      safepoint();
      ++to->balance;
    }
  });
  for (const auto& account : accounts) {
    EXPECT_EQ(account->balance, 0);
    EXPECT_EQ(refcount(account), 1U);
  }
}

TEST_F(Locks, ALockKeepsItsObjectAlive) {
  {
    const Lock lock(make_ring(1), make<Leaf>());
    collect();
    EXPECT_EQ(Witness::alive(), 2U);
  }
  collect();
  EXPECT_EQ(Witness::alive(), 0U);
}

}  // namespace
}  // namespace ftgc::test
