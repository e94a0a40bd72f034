#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include <ftgc/borrow.h>
#include <ftgc/detail/container.h>
#include <ftgc/detail/table.h>

namespace ftgc {

// A managed hash map from Key to Ref<T>, safe from any number of threads. Reads take no lock. Each
// change is atomic and takes the dict's own lock, so `Lock(dict)` groups several.
//
// A key is any copyable, hashable value that holds no reference, or else a Ref that is not null
// (storing that is std::invalid_argument). References are keyed by identity, or by value with
// `ByValue` as the Hash. Hash, Equal and a key's copy constructor must not make objects, block, or
// use a container.
template <class Key, class T = Object, class Hash = detail::DefaultHash<Key>,
          class Equal = detail::DefaultEqual<Key, Hash>>
class Dict : public detail::Container {
  using Table = detail::Table<Key, Hash, Equal>;
  using Lookup = typename Table::Lookup;

 public:
  using key_type = Key;
  using value_type = std::pair<Key, Ref<T>>;
  using iterator = detail::Iterator<Dict, detail::TableCursor>;

  Dict() = default;
  ~Dict() { release_all(table_.take_all()); }

  [[nodiscard]] size_t size() const noexcept { return table_.size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  // Null if the key is absent.
  [[nodiscard]] FTGC_INLINE Ref<T> get(Lookup key) const {
    return table_.look_up(key, [this](uint64_t hash, Lookup stored) {
      return detail::Access::adopt<T>(detail::retain_found(Finder{this, hash, stored}));
    });
  }

  // Likewise, but it does not count the value.
  [[nodiscard]] FTGC_INLINE T* peek(const Borrow& /*scope*/, Lookup key) const {
    allow_peeks();
    return table_.look_up(key, [this](uint64_t hash, Lookup stored) {
      const detail::Reading reading;
      return detail::object_at<T>(Finder{this, hash, stored}());
    });
  }

  // Throws std::out_of_range if the key is absent.
  [[nodiscard]] Ref<T> at(Lookup key) const {
    std::optional<Ref<T>> value =
        table_.look_up(key, [this](uint64_t hash, Lookup stored) { return find(hash, stored); });
    if (!value) throw std::out_of_range("ftgc: Dict::at: no such key");
    return *std::move(value);
  }

  [[nodiscard]] bool contains(Lookup key) const {
    const Attached attached;
    return table_.look_up(key, [this](uint64_t hash, Lookup stored) {
      const detail::Reading reading;
      return table_.find(hash, stored) != nullptr;
    });
  }

  // The entries at one instant.
  [[nodiscard]] std::vector<value_type> snapshot() const {
    const Writing writing(*this);
    return {begin(), end()};
  }

  // In an order that can change with any change. Each entry that is there throughout appears once.
  [[nodiscard]] iterator begin() const { return iterator(*this, table_.first()); }
  [[nodiscard]] iterator end() const { return {}; }

  // Returns the value that was there, or null.
  Ref<T> set(Lookup key, Ref<T> value) {
    Change change(*this, key);
    return change.store(value);
  }

  // Does nothing, and returns false, if the key is there.
  bool insert(Lookup key, Ref<T> value) {
    Change change(*this, key);
    if (change.slot != nullptr) return false;
    change.store(value);
    return true;
  }

  // The key's value, which `create()` supplies if it is absent or null. Racing callers get the same
  // one, and only one of them creates: `create` runs under the dict's lock, and may use the dict.
  template <std::invocable Create>
  Ref<T> get_or_create(Lookup key, Create create) {
    return find_or_create<T>([&] { return get(key); }, create,
                             [&](const Ref<T>& value) { set(key, value); });
  }

  // Removes the entry, and returns its value or null.
  Ref<T> pop(Lookup key) {
    Change change(*this, key);
    return change.remove();
  }

  // Returns whether the key was there.
  bool erase(Lookup key) {
    Ref<T> removed;
    Change change(*this, key);
    const bool found = change.slot != nullptr;
    removed = change.remove();
    return found;
  }

  void clear() {
    const Attached attached;
    release_all([this] {
      const Writing writing(*this);
      typename Table::Contents contents = table_.take_all();
      contents.for_each([this](void* value, detail::Header* /*key*/) { lend(value); });
      set_external_bytes(0);
      return contents;
    }());
  }

  void reserve(size_t count) {
    const Attached attached;
    detail::Retiring outgrown;
    const Writing writing(*this);
    outgrown = table_.reserve(count);
    set_external_bytes(table_.bytes());
  }

  void trace(Tracer& visit) noexcept {
    table_.trace(visit, [&](std::atomic<void*>& value) { detail::trace_slot(visit, value); });
  }

 private:
  friend iterator;

  struct Finder {
    FTGC_INLINE detail::Header* operator()() const {
      return detail::from_stored(dict->table_.find(hash, key));
    }
    const Dict* dict;
    uint64_t hash;
    Lookup key;
  };

  // One key's entry, under the lock. The order of the members is the order of the steps.
  struct Change {
    Change(Dict& owner, Lookup wanted)
        : dict(owner),
          key(wanted),
          hash(owner.table_.hash(wanted)),
          writing(owner),
          slot(owner.table_.locate(hash, wanted)) {}
    ~Change() { dict.set_external_bytes(dict.table_.bytes()); }

    Ref<T> store(Ref<T>& value) {
      if (slot == nullptr) {
        auto& prepared = dict.table_.prepare(hash, key, old_array);
        dict.table_.fill(prepared, key, detail::into_slot(value));
        return nullptr;
      }
      void* old = slot->value.load(std::memory_order_relaxed);
      slot->value.store(detail::into_slot(value), std::memory_order_release);
      return dict.template unlinked<T>(old);
    }

    Ref<T> remove() noexcept {
      if (slot == nullptr) return nullptr;
      void* old = dict.table_.erase(*slot, old_key);
      old_array = dict.table_.shrink_if_sparse();
      return dict.template unlinked<T>(old);
    }

    Dict& dict;
    Lookup key;
    Attached attached;
    uint64_t hash;
    Ref<Object> old_key;
    detail::Retiring old_array;
    Writing writing;
    typename Table::Slot* slot;
  };

  static void release_all(const typename Table::Contents& contents) noexcept {
    contents.for_each([](void* value, detail::Header* key) {
      if (detail::Header* object = detail::from_stored(value)) detail::release(object);
      if (key != nullptr) detail::release(key);
    });
  }

  std::optional<Ref<T>> find(uint64_t hash, Lookup key) const {
    return detail::retain_stored<T>([&] { return table_.find(hash, key); });
  }

  std::optional<value_type> next(detail::TableCursor& position) const {
    while (std::optional<Key> key = table_.next_key(position)) {
      if (std::optional<Ref<T>> value = find(position.hash(), *key)) {
        return value_type(*std::move(key), *std::move(value));
      }
    }
    return std::nullopt;
  }

  Table table_;
};

}  // namespace ftgc
