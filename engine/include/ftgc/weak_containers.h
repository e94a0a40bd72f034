#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include <ftgc/detail/weak_table.h>

// Managed containers whose entries vanish with their objects. They follow Dict's rules for threads
// and iteration, and each has size, empty and clear. To store a null target is
// std::invalid_argument.
namespace ftgc {

// A map that does not keep its values alive: a cache, or a registry. Keys are as for Dict.
template <class Key, class T = Object, class Hash = detail::DefaultHash<Key>,
          class Equal = detail::DefaultEqual<Key, Hash>>
class WeakValueMap : public detail::WeakTable<Key, Hash, Equal> {
  using Lookup = detail::LookupKey<Key, Hash, Equal>;

 public:
  using key_type = Key;
  using value_type = std::pair<Key, Ref<T>>;
  using iterator = detail::Iterator<WeakValueMap, detail::TableCursor>;

  [[nodiscard]] FTGC_INLINE Ref<T> get(Lookup key) const {
    return this->template target_of<T>(key);
  }
  [[nodiscard]] bool contains(Lookup key) const { return get(key) != nullptr; }

  [[nodiscard]] iterator begin() const { return iterator(*this, this->first()); }
  [[nodiscard]] iterator end() const { return {}; }

  void set(Lookup key, const Ref<T>& value) { this->put(key, detail::header_of(value)); }
  bool erase(Lookup key) { return this->remove(key); }

  // As for Dict: racing callers get the same object, and only one of them creates.
  template <std::invocable Create>
  Ref<T> get_or_create(Lookup key, Create create) {
    return this->template find_or_create<T>([&] { return get(key); }, create,
                                            [&](const Ref<T>& value) { set(key, value); });
  }

 private:
  friend iterator;

  std::optional<value_type> next(detail::TableCursor& position) const {
    return this->template next_entry<T>(position);
  }
};

// A map, by identity, that does not keep its keys alive. It is an ephemeron table: a value is kept
// only while its key is reachable by some other way than through the value.
template <class K = Object, class T = Object>
class WeakKeyMap : public detail::IdentityWeakTable {
 public:
  using key_type = Ref<K>;
  using value_type = std::pair<Ref<K>, Ref<T>>;
  using iterator = detail::Iterator<WeakKeyMap, detail::TableCursor>;

  [[nodiscard]] Ref<T> get(const Ref<K>& key) const { return find(key).value_or(nullptr); }
  [[nodiscard]] bool contains(const Ref<K>& key) const { return find(key).has_value(); }

  [[nodiscard]] iterator begin() const { return iterator(*this, this->first()); }
  [[nodiscard]] iterator end() const { return {}; }

  void set(const Ref<K>& key, Ref<T> value) {
    put(detail::header_of(key), detail::header_of(key), &value);
  }
  bool erase(const Ref<K>& key) { return remove(detail::header_of(key)); }

  template <std::invocable Create>
  Ref<T> get_or_create(const Ref<K>& key, Create create) {
    return find_or_create<T>([&] { return get(key); }, create,
                             [&](const Ref<T>& value) { set(key, value); });
  }

 private:
  friend iterator;

  std::optional<Ref<T>> find(const Ref<K>& key) const {
    return value_of<T>(detail::header_of(key));
  }

  std::optional<value_type> next(detail::TableCursor& position) const {
    while (auto entry = next_entry<K>(position)) {
      if (std::optional<Ref<T>> value = find(entry->second)) {
        return value_type(std::move(entry->second), *std::move(value));
      }
    }
    return std::nullopt;
  }
};

// A set, by identity, that does not keep its members alive.
template <class T = Object>
class WeakSet : public detail::IdentityWeakTable {
 public:
  using value_type = Ref<T>;
  using iterator = detail::Iterator<WeakSet, detail::TableCursor>;

  [[nodiscard]] bool contains(const Ref<T>& member) const {
    return target_of<T>(detail::header_of(member)) != nullptr;
  }

  [[nodiscard]] iterator begin() const { return iterator(*this, this->first()); }
  [[nodiscard]] iterator end() const { return {}; }

  // Each returns whether it changed the set.
  bool insert(const Ref<T>& member) {
    return !contains(member) && !put(detail::header_of(member), detail::header_of(member));
  }
  bool erase(const Ref<T>& member) { return remove(detail::header_of(member)); }

 private:
  friend iterator;

  std::optional<Ref<T>> next(detail::TableCursor& position) const {
    auto entry = next_entry<T>(position);
    return entry ? std::optional(std::move(entry->second)) : std::nullopt;
  }
};

}  // namespace ftgc
