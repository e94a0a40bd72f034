#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include <ftgc/detail/container.h>
#include <ftgc/detail/table.h>
#include <ftgc/detail/watch.h>

namespace ftgc::detail {

// Lets the collector find a weak container's Watcher without knowing its types.
class WeakContainer : public Container {
 public:
  // Exact: an entry stops counting in the step that clears its target's weak references.
  [[nodiscard]] size_t size() const noexcept { return watcher_->size.load(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

 protected:
  explicit WeakContainer(std::shared_ptr<Watcher> watcher) : watcher_(std::move(watcher)) {
    watcher_->container = header_of(this);
  }
  ~WeakContainer() = default;

  const std::shared_ptr<Watcher>& watcher() const noexcept { return watcher_; }

 private:
  friend Watcher& watcher_of(WeakContainer& container) noexcept { return *container.watcher_; }

  std::shared_ptr<Watcher> watcher_;
};

// A table from keys to entries that each watch one object. All three weak containers are this.
template <class Key, class Hash, class Equal>
class WeakTable : public WeakContainer {
  using Entries = Table<Key, Hash, Equal>;

 public:
  void clear() {
    const Attached attached;
    typename Entries::Contents contents;
    {
      const Writing writing(*this);
      contents = take_all();
    }
    release_all(contents);
  }

  // A value is reported only if its key is known to be reachable. The collector comes back for
  // the others when it reaches their keys.
  void trace(Tracer& visit) noexcept {
    entries().trace(visit, [&](std::atomic<void*>& slot) {
      Watch& watch = *static_cast<Watch*>(slot.load(std::memory_order_relaxed));
      Header* key = watch.target.load(std::memory_order_relaxed);
      if (key == nullptr || visit.may_be_reachable(key)) trace_slot(visit, watch.value);
    });
  }

 protected:
  using Lookup = typename Entries::Lookup;

  WeakTable() : WeakContainer(std::make_shared<Shared>()) {}
  ~WeakTable() {
    const typename Entries::Contents contents = take_all();
    {
      const std::lock_guard lock(shared().mutex);
      shared().container = nullptr;
    }
    release_all(contents);
  }

  template <class T>
  FTGC_INLINE Ref<T> target_of(Lookup key) const {
    return entries().look_up(
        key, [this](uint64_t hash, Lookup stored) { return target_at<T>(hash, stored); });
  }

  // Nothing if there is no entry. For a caller that holds the target.
  template <class T>
  std::optional<Ref<T>> value_of(Lookup key) const {
    const uint64_t hash = entries().hash(key);
    return retain_stored<T>([&] {
      return read(hash, key, [](const Watch& watch) {
        // An expired entry may be for an earlier object at the same address.
        return watch.target.load(std::memory_order_acquire) != nullptr
                   ? watch.value.load(std::memory_order_acquire)
                   : nullptr;
      });
    });
  }

  TableCursor first() const noexcept { return entries().first(); }

  // The next entry whose target lives.
  template <class T>
  std::optional<std::pair<Key, Ref<T>>> next_entry(TableCursor& position) const {
    while (std::optional<Key> key = entries().next_key(position)) {
      if (Ref<T> target = target_at<T>(position.hash(), *key)) {
        return std::pair(*std::move(key), std::move(target));
      }
    }
    return std::nullopt;
  }

  // Each returns whether the key had an entry whose target lived.
  template <class Value = Object>
  bool put(Lookup key, Header* target, Ref<Value>* value = nullptr) {
    const Attached attached;
    const Ref<Object> held = ref(object_at<Object>(target));  // taking the lock can run finalizers
    const uint64_t hash = entries().hash(key);
    Removed removed;
    const Writing writing(*this);
    const std::lock_guard lock(shared().mutex);

    typename Entries::Slot* const old = entries().locate(hash, key);
    typename Entries::Slot& slot =
        old != nullptr ? *old : entries().prepare(hash, key, removed.array);
    Watch* const watch = new_watch(watcher(), target, value != nullptr).release();
    watch->hash = hash;
    if (value != nullptr) watch->value.store(into_slot(*value), std::memory_order_relaxed);

    bool replaced = false;
    if (old != nullptr) {
      replaced = removed.take(slot.value.exchange(watch, std::memory_order_acq_rel));
    } else {
      entries().fill(slot, key, watch);
    }
    if (!replaced) ++shared().size;
    account();
    return replaced;
  }

  bool remove(Lookup key) {
    const Attached attached;
    const uint64_t hash = entries().hash(key);
    Removed removed;
    const Writing writing(*this);
    const std::lock_guard lock(shared().mutex);
    return erase(entries().locate(hash, key), removed);
  }

 private:
  // What a change takes out of the table, to be let go after the locks.
  struct Removed {
    bool take(void* entry) noexcept {
      watch.reset(static_cast<Watch*>(entry));
      const bool lived = cancel_watch(*watch);
      value = Access::adopt<Object>(from_stored(watch->value.exchange(nullptr)));
      return lived;
    }

    Retiring array;
    WatchHolder watch;
    Ref<Object> key;
    Ref<Object> value;
  };

  struct Shared final : Watcher {
    void sweep(Watch& watch) noexcept override {
      Removed removed;
      const std::lock_guard lock(mutex);
      if (container == nullptr || condemned) return;
      // By the entry, not by the key, which may have a new entry by now.
      object_at<WeakTable>(container)->erase(entries.locate_value(watch.hash, &watch), removed);
    }

    Entries entries;
  };

  Shared& shared() const noexcept { return static_cast<Shared&>(*watcher()); }
  Entries& entries() const noexcept { return shared().entries; }

  void account() noexcept {
    set_external_bytes(entries().bytes() + entries().size() * sizeof(Watch));
  }

  // Inside a Reading. An entry that is being replaced is emptied, which must not look like absence.
  template <class Field>
  FTGC_INLINE Header* read(uint64_t hash, Lookup key, Field field) const {
    for (const void* seen = nullptr;;) {
      const void* entry = entries().find(hash, key);
      if (entry == nullptr || entry == seen) return nullptr;
      if (Header* found = field(*static_cast<const Watch*>(entry))) return found;
      seen = entry;
    }
  }

  template <class T>
  FTGC_INLINE Ref<T> target_at(uint64_t hash, Lookup key) const {
    const auto target = [](const Watch& watch) {
      return watch.target.load(std::memory_order_acquire);
    };
    Ref<T> found =
        Access::adopt<T>(retain_found([&] { return read(hash, key, target); }, Slot::weak));
    // Like a Weak, an entry shows nothing until its target's constructor has ended.
    if (found && (header_of(found)->shared().load(std::memory_order_acquire) & flag::live) == 0) {
      found.reset();
    }
    return found;
  }

  bool erase(typename Entries::Slot* slot, Removed& removed) noexcept {
    if (slot == nullptr) return false;
    const bool lived = removed.take(entries().erase(*slot, removed.key));
    if (lived) --shared().size;
    removed.array = entries().shrink_if_sparse();
    account();
    return lived;
  }

  typename Entries::Contents take_all() noexcept {
    const std::lock_guard lock(shared().mutex);
    typename Entries::Contents contents = entries().take_all();
    contents.for_each([&](void* entry, Header* /*key*/) {
      if (cancel_watch(*static_cast<Watch*>(entry))) --shared().size;
    });
    account();
    return contents;
  }

  static void release_all(const typename Entries::Contents& contents) noexcept {
    contents.for_each([](void* entry, Header* key) {
      Removed removed;
      removed.take(entry);
      removed.key = Access::adopt<Object>(key);
    });
  }
};

// For the containers that are keyed by the object that they watch.
using IdentityWeakTable = WeakTable<const Header*, std::hash<const Header*>, PlainEqual>;

}  // namespace ftgc::detail
