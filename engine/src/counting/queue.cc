#include "counting/queue.h"

#include <mutex>
#include <new>

#include "counting/slow_paths.h"
#include "memory/arena.h"
#include "memory/layout.h"
#include "threads/mutator.h"
#include "threads/upcalls.h"

namespace ftgc::detail {
namespace {

// An object is flagged `queued`, but there was no memory for its entry.
constinit std::atomic<bool> entry_lost = false;

bool try_append(std::vector<Header*>& queue, Header* object) noexcept {
  try {
    queue.push_back(object);
    return true;
  } catch (const std::bad_alloc&) {
    entry_lost.store(true, std::memory_order_relaxed);
    return false;
  }
}

// Turns the queue's reference into an ordinary one. The owner may have merged meanwhile.
void dequeue(Header* object) noexcept {
  if (object->has(flag::merged)) {
    object->shared().fetch_and(~flag::queued, std::memory_order_relaxed);
  } else {
    merge(object, local_count(object->local().load(std::memory_order_relaxed)), flag::queued);
  }
}

}  // namespace

uint32_t merge(Header* object, uint32_t local, uint32_t flags) noexcept {
  object->local().store(tag::ownerless, std::memory_order_relaxed);
  const uint32_t change = local * shared_one + flag::merged - flags;
  // Release and acquire: this is also a drop, and perhaps the last.
  const uint32_t shared = object->shared().fetch_add(change, std::memory_order_acq_rel) + change;
  retag(object, shared);
  return shared;
}

void give_to_owner(Header* object, uint32_t owner) noexcept {
  Mutator& mutator = mutator_with_tag(owner);
  {
    const std::lock_guard lock(mutator.mutex);
    if (mutator.present != nullptr && &mutator != &this_mutator()) {
      if (try_append(mutator.queue, object)) mutator.interrupt();
      return;
    }
    dequeue(object);
  }
  release(object);
}

void settle_queue() noexcept {
  Mutator& mutator = this_mutator();
  std::vector<Header*> queue;
  {
    const std::lock_guard lock(mutator.mutex);
    queue.swap(mutator.queue);
  }
  // All are merged before any dies, since a destructor may block.
  for (Header* object : queue) dequeue(object);
  for (Header* object : queue) release(object);
}

std::vector<Header*> take_all_queues() noexcept {
  std::vector<Header*> taken;
  const auto take = [&](Header* object) {
    if (try_append(taken, object)) dequeue(object);
  };
  for (Mutator& mutator : all_mutators()) {
    const std::lock_guard lock(mutator.mutex);
    for (Header* object : mutator.queue) take(object);
    mutator.queue.clear();
  }
  if (entry_lost.exchange(false, std::memory_order_relaxed)) {
    arena().for_each_page([&](const Page& page) {
      for_each_live(page, [&](Header* object) {
        if (object->has(flag::queued)) take(object);
      });
    });
  }
  return taken;
}

}  // namespace ftgc::detail
