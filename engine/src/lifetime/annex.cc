#include "lifetime/annex.h"

#include <array>
#include <memory>
#include <mutex>
#include <stdexcept>

#include <absl/container/flat_hash_map.h>
#include <ftgc/detail/page.h>
#include <ftgc/weak.h>

#include "base/forever.h"
#include "base/spin.h"

namespace ftgc::detail {
namespace {

struct Annex : WeakSlot {
  ActionList actions;
};

struct alignas(64) Shard {
  BriefMutex mutex;
  absl::flat_hash_map<Header*, Annex*> annexes;
};

// By slice, so that a thread at work on its own page keeps to one shard.
Shard& shard_for(const Header* object) {
  auto& shards = forever<std::array<Shard, 256>>();
  return shards[(reinterpret_cast<uintptr_t>(object) >> slice_shift) % shards.size()];
}

// The caller holds a reference, which keeps the annex in the table.
Annex& annex_for(Header* object) {
  Shard& shard = shard_for(object);
  const std::lock_guard lock(shard.mutex);
  if (object->has(flag::annexed)) return *shard.annexes.at(object);

  auto annex = std::make_unique<Annex>();
  shard.annexes.emplace(object, annex.get());
  // On the word that the constructor's end changes, so one of the two sees the other.
  const uint32_t old = object->shared().fetch_or(flag::annexed, std::memory_order_acq_rel);
  if ((old & flag::live) != 0) annex->target.store(object, std::memory_order_release);
  return *annex.release();
}

void set_target(Header* object, Header* target) {
  Shard& shard = shard_for(object);
  const std::lock_guard lock(shard.mutex);
  shard.annexes.at(object)->target.store(target, std::memory_order_release);
}

}  // namespace

WeakSlot* share_weak_slot(Header* object) {
  publish(object);
  Annex& annex = annex_for(object);
  annex.holders.fetch_add(1, std::memory_order_relaxed);
  return &annex;
}

void release_weak_slot(WeakSlot* slot) noexcept {
  if (slot->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) delete static_cast<Annex*>(slot);
}

std::shared_ptr<Action> add_action(Header* object, std::unique_ptr<Callable> callable) {
  if (object == nullptr) throw std::invalid_argument("ftgc: on_death needs a target, not null");
  return annex_for(object).actions.add(std::move(callable));
}

void activate_weak_references(Header* object) noexcept { set_target(object, object); }

void clear_weak_references(Header* object) noexcept { set_target(object, nullptr); }

void remove_annex(Header* object, ActionList& due) noexcept {
  Shard& shard = shard_for(object);
  std::unique_lock lock(shard.mutex);
  const auto entry = shard.annexes.find(object);
  Annex* annex = entry->second;
  shard.annexes.erase(entry);
  lock.unlock();

  annex->target.store(nullptr, std::memory_order_release);
  due.take_from(annex->actions);
  release_weak_slot(annex);
}

}  // namespace ftgc::detail
