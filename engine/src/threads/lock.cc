#include <ftgc/lock.h>

#include <array>
#include <mutex>

#include "base/forever.h"
#include "base/spin.h"
#include "base/wait_queue.h"
#include "threads/attachment.h"
#include "threads/early_use.h"

namespace ftgc::detail {
namespace {

// A lock has no room for its waiters, so they sleep in a table keyed by its address.
struct alignas(64) Bucket {
  std::mutex mutex;
  WaitQueue waiters;
};

Bucket& bucket_for(const uint32_t* word) {
  auto& buckets = forever<std::array<Bucket, 61>>();
  return buckets[reinterpret_cast<uintptr_t>(word) % buckets.size()];
}

FTGC_THREAD_LOCAL constinit thread_local ObjectLock* innermost_lock = nullptr;

}  // namespace

void wait_for_lock(uint32_t& word) noexcept {
  note(&Counters::lock_waits);
  const Header::Word bits(word);
  const auto try_if_free = [&] {
    return (bits.load(std::memory_order_relaxed) & flag::locked) == 0 && try_lock_word(word);
  };
  if (!Scheme::one_thread_at_a_time && spin_briefly(try_if_free)) return;

  const Waiting waiting;
  Bucket& bucket = bucket_for(&word);
  std::unique_lock lock(bucket.mutex);
  WaitQueue::Waiter waiter(&word);
  bucket.waiters.push(waiter);
  // On the same word as the lock, so an unlock either sees this or is seen by the try.
  bits.fetch_or(flag::parked, std::memory_order_relaxed);
  waiter.wake.wait(lock, [&] { return try_lock_word(word); });
  bucket.waiters.remove(waiter);
  if (bucket.waiters.find(&word) == nullptr) {
    bits.fetch_and(~flag::parked, std::memory_order_relaxed);
  }
}

void wake_lock_waiters(const uint32_t* word) noexcept {
  Bucket& bucket = bucket_for(word);
  const std::lock_guard lock(bucket.mutex);
  if (WaitQueue::Waiter* waiter = bucket.waiters.find(word)) waiter->wake.notify_one();
}

ObjectLock::ObjectLock(Header* object) noexcept : object_(object) {
  if (object == nullptr) return;
  if (!object->has(flag::live) && self.constructing != object) [[unlikely]] {
    const bool buried = object->local().load(std::memory_order_relaxed) == tag::uncounted;
    if (!buried) announce_early_use(object);
  }
  before_locking();
  if (!try_lock_word(object->shared_bits)) {
    for (const ObjectLock* held = innermost_lock; held != nullptr; held = held->outer_) {
      if (held->object_ == object) {
        object_ = nullptr;
        return;
      }
    }
    wait_for_lock(object->shared_bits);
  }
  outer_ = std::exchange(innermost_lock, this);
}

ObjectLock::~ObjectLock() {
  if (object_ == nullptr) return;
  ObjectLock** link = &innermost_lock;  // locks in an optional need not end in order
  while (*link != this) link = &(*link)->outer_;
  *link = outer_;
  unlock_word(object_->shared_bits);
}

}  // namespace ftgc::detail
