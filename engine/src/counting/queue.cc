#include "counting/queue.h"

#include <mutex>
#include <new>
#include <utility>

#include "base/forever.h"
#include "counting/steps.h"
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

// Merged entries of threads that detached when they could not run deaths.
struct Abandoned {
  std::vector<Header*> take() {
    if (!any.load(std::memory_order_relaxed)) return {};
    const std::lock_guard lock(mutex);
    any.store(false, std::memory_order_relaxed);
    return std::exchange(references, {});
  }

  std::mutex mutex;
  std::vector<Header*> references;
  std::atomic<bool> any = false;
};

Abandoned& abandoned() { return forever<Abandoned>(); }

std::vector<Header*> take_own_queue() {
  const std::lock_guard lock(this_mutator().mutex);
  return std::exchange(this_mutator().queue, {});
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
  note(&Counters::merged);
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
  release_for_engine(object);
}

void release_queued(const std::vector<Header*>& references) noexcept {
  for (Header* object : references) release_for_engine(object);
}

void settle_queue() noexcept {
  const std::vector<Header*> queue = take_own_queue();
  // All are merged before any dies, since a destructor may block.
  for (Header* object : queue) dequeue(object);
  release_queued(queue);
  release_queued(abandoned().take());
}

void abandon_queue() noexcept {
  const std::vector<Header*> queue = take_own_queue();
  {
    const std::lock_guard lock(abandoned().mutex);
    for (Header* object : queue) {
      if (try_append(abandoned().references, object)) dequeue(object);
    }
    abandoned().any.store(true, std::memory_order_relaxed);
  }
  interrupt_all_mutators();
}

bool any_abandoned() noexcept { return abandoned().any.load(std::memory_order_relaxed); }

std::vector<Header*> abandoned_references() {
  const std::lock_guard lock(abandoned().mutex);
  return abandoned().references;
}

std::vector<Header*> take_all_queues() noexcept {
  std::vector<Header*> taken = abandoned().take();
  const auto take = [&](Header* object) {
    if (try_append(taken, object)) dequeue(object);
  };
  for (Header* object : take_own_queue()) take(object);  // the others' emptied as they stopped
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
