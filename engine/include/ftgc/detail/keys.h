#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <ftgc/detail/fields.h>
#include <ftgc/detail/reading.h>
#include <ftgc/ref.h>

// How a table hashes, compares and stores its keys.
namespace ftgc::detail {

// A std::string key can be looked up by a view, without a copy.
template <class Key>
using DefaultHash =
    std::hash<std::conditional_t<std::is_same_v<Key, std::string>, std::string_view, Key>>;

struct PlainEqual {
  bool operator()(const auto& a, const auto& b) const { return a == b; }
};

// A hash that can also compare, as ByValue can, is its own equality.
template <class Key, class Hash>
using DefaultEqual =
    std::conditional_t<std::invocable<Hash, const Key&, const Key&>, Hash, PlainEqual>;

template <class Key, class Hash, class Equal>
using LookupKey =
    std::conditional_t<std::is_same_v<Key, std::string> && std::is_same_v<Hash, DefaultHash<Key>> &&
                           std::is_same_v<Equal, PlainEqual>,
                       std::string_view,
                       std::conditional_t<std::is_scalar_v<Key>, Key, const Key&>>;

// A key that readers compare in place. It never changes, and lasts as long as its array.
template <class Key>
union KeyCell {
  static_assert(!holds_references<Key>(),
                "a key is a Ref, or holds none: put several references in one managed object");

  KeyCell() = delete;  // cells are zeroed memory
  ~KeyCell() = delete;

  Key key;
};

// A reference is released as soon as its entry goes, so readers may use only its address. The top
// bits count changes, so that a reader can tell that a value belongs to the key that it saw.
template <class T>
union KeyCell<Ref<T>> {
  static constexpr uintptr_t one_change = uintptr_t{1} << 48;

  static Header* object_in(uintptr_t word) noexcept {
    return reinterpret_cast<Header*>(word % one_change);
  }

  Header* object() const noexcept { return object_in(word.load(std::memory_order_acquire)); }

  Header* exchange(Header* next) noexcept {
    const uintptr_t old = word.load(std::memory_order_relaxed);
    word.store(old - old % one_change + one_change + reinterpret_cast<uintptr_t>(next),
               std::memory_order_release);
    return object_in(old);
  }

  std::atomic<uintptr_t> word;
};

}  // namespace ftgc::detail
