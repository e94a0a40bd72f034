#include "lifetime/annex.h"

#include <array>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <stdexcept>

#include <ftgc/detail/page.h>
#include <ftgc/weak.h>

#include "base/forever.h"
#include "base/spin.h"
#include "memory/generations.h"

namespace ftgc::detail {
namespace {

struct Annex : WeakSlot {
  // With the object's mutex held.
  void expire() {
    target.store(nullptr, std::memory_order_release);
    for (Watch* watch = watches; watch != nullptr; watch = watch->next) {
      if (watch->target.load(std::memory_order_relaxed) == nullptr) continue;
      --watch->watcher->size;
      watch->target.store(nullptr, std::memory_order_release);
    }
  }

  Watch* watches = nullptr;
  ActionList actions;
};

// Guards a page's table of annexes, and their lists of watches. It is chosen by the object's
// address alone, which may be stale, so a page of several slices has several.
BriefMutex& mutex_for(const Header* object) {
  struct alignas(64) Stripe : BriefMutex {};
  auto& stripes = forever<std::array<Stripe, 256>>();
  return stripes[(reinterpret_cast<uintptr_t>(object) >> slice_shift) % stripes.size()];
}

// The page must have a table.
Annex*& entry_for(const Header* object) {
  const Page& page = *slice_of(object)->lead;
  const auto offset = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(object) -
                                            reinterpret_cast<uintptr_t>(page.first));
  const uint32_t index = offset == 0 ? 0 : offset / static_cast<uint32_t>(page.type->cell_size);
  return static_cast<Annex**>(page.annexes.load(std::memory_order_acquire))[index];
}

void add_table(Page& page) {
  void* const table = std::calloc(page.type->cells_per_page, sizeof(void*));
  if (table == nullptr) throw std::bad_alloc();
  void* none = nullptr;
  if (!page.annexes.compare_exchange_strong(none, table, std::memory_order_acq_rel))
    std::free(table);
}

// The caller holds a reference, which keeps the annex in the table.
Annex& annex_for(Header* object) {
  if (Page& page = *slice_of(object)->lead; page.annexes.load(std::memory_order_acquire) == nullptr)
    add_table(page);
  const std::lock_guard lock(mutex_for(object));
  Annex*& annex = entry_for(object);
  if (annex != nullptr) return *annex;

  annex = new Annex;
  // On the word that the constructor's end changes, so one of the two sees the other.
  const uint32_t old = object->shared().fetch_or(flag::annexed, std::memory_order_acq_rel);
  if ((old & flag::live) != 0) annex->target.store(object, std::memory_order_release);
  return *annex;
}

void with_annex(Header* object, absl::FunctionRef<void(Annex&)> use) {
  const std::lock_guard lock(mutex_for(object));
  use(*entry_for(object));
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

std::shared_ptr<Action> add_action(Header* object, std::unique_ptr<Callable<>> callable) {
  if (object == nullptr) throw std::invalid_argument("ftgc: on_death needs a target, not null");
  return annex_for(object).actions.add(std::move(callable));
}

WatchHolder new_watch(std::shared_ptr<Watcher> watcher, Header* target, bool has_value) {
  if (target == nullptr)
    throw std::invalid_argument("ftgc: a weak container cannot hold null weakly");
  auto watch = std::make_unique<Watch>();
  watch->destroy = [](Retirable* block) noexcept { delete static_cast<Watch*>(block); };
  watch->bytes = sizeof(Watch);
  watch->target.store(target, std::memory_order_relaxed);
  watch->address = target;
  watch->watcher = std::move(watcher);
  watch->holders.store(2, std::memory_order_relaxed);

  publish(target);
  if (has_value) {
    make_collectable_if_leaf(target);
    if (!ephemerons_exist) ephemerons_exist = true;
  }
  Annex& annex = annex_for(target);
  const std::lock_guard lock(mutex_for(target));
  watch->next = std::exchange(annex.watches, watch.get());
  if (watch->next != nullptr) watch->next->previous = watch.get();
  return WatchHolder(watch.release());
}

bool cancel_watch(Watch& watch) noexcept {
  if (watch.target.load(std::memory_order_acquire) == nullptr) return false;
  const std::lock_guard lock(mutex_for(watch.address));
  if (watch.target.load(std::memory_order_relaxed) == nullptr) return false;

  watch.target.store(nullptr, std::memory_order_release);
  (watch.previous != nullptr ? watch.previous->next : entry_for(watch.address)->watches) =
      watch.next;
  if (watch.next != nullptr) watch.next->previous = watch.previous;
  watch.holders.fetch_sub(1, std::memory_order_relaxed);  // the annex's; the caller has the other
  return true;
}

void DropWatch::operator()(Watch* watch) const noexcept {
  if (watch->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) retire(watch);
}

void for_each_watch(Header* object, absl::FunctionRef<void(Watch&)> visit) noexcept {
  with_annex(object, [&](Annex& annex) {
    for (Watch* watch = annex.watches; watch != nullptr; watch = watch->next) visit(*watch);
  });
}

void activate_weak_references(Header* object) noexcept {
  with_annex(object, [&](Annex& annex) { annex.target.store(object, std::memory_order_release); });
}

void clear_weak_references(Header* object) noexcept {
  with_annex(object, [](Annex& annex) { annex.expire(); });
}

void remove_annex(Header* object, Aftermath& due) noexcept {
  std::unique_lock lock(mutex_for(object));
  Annex* annex = std::exchange(entry_for(object), nullptr);
  annex->expire();
  lock.unlock();

  while (annex->watches != nullptr) {
    Watch* watch = std::exchange(annex->watches, annex->watches->next);
    watch->next = std::exchange(due.expired, watch);
  }
  due.actions.take_from(annex->actions);
  release_weak_slot(annex);
}

}  // namespace ftgc::detail
