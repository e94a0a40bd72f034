#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/detail/fields.h>
#include <ftgc/ref.h>
#include <oneapi/tbb/concurrent_hash_map.h>
#include <oneapi/tbb/concurrent_queue.h>

// oneTBB's containers spin while another thread finishes its step. That is a deadlock if the one
// that spins is attached and the other needs to attach. The queues rule out the second condition,
// and the hash map the first.
namespace ftgc::detail {

// Within its step a thread only moves a slot, which touches no count and runs no user code.
template <class T, template <class...> class Queue>
class TbbQueueBase {
 public:
  using value_type = T;

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  void clear() { queue_.clear(); }

  bool try_pop(T& result) {
    Slot slot{};
    if (!queue_.try_pop(slot)) return refuse();
    result = unpack(slot);
    return true;
  }

 protected:
  static constexpr bool boxed = !is_a<T, Ref> && !std::is_trivial_v<T>;
  using Slot = std::conditional_t<boxed, std::unique_ptr<T>, T>;

  template <class... Args>
  static Slot pack(Args&&... args) {
    if constexpr (boxed) {
      return std::make_unique<T>(std::forward<Args>(args)...);
    } else {
      return T(std::forward<Args>(args)...);
    }
  }

  static T&& unpack(Slot& slot) noexcept {
    if constexpr (boxed) {
      return std::move(*slot);
    } else {
      return std::move(slot);
    }
  }

  // The caller may try again in a loop. As with `make`, this does not vouch for a destructor.
  static bool refuse() noexcept {
    if (self.release_depth == 0) safepoint();
    return false;
  }

  Queue<Slot> queue_;
};

template <class T>
class TbbQueue : public TbbQueueBase<T, ::tbb::concurrent_queue> {
 public:
  [[nodiscard]] size_t unsafe_size() const { return this->queue_.unsafe_size(); }

  void push(const T& item) { emplace(item); }
  void push(T&& item) { emplace(std::move(item)); }

  template <class... Args>
  void emplace(Args&&... args) {
    this->queue_.push(this->pack(std::forward<Args>(args)...));
  }
};

template <class T>
class TbbBoundedQueue : public TbbQueueBase<T, ::tbb::concurrent_bounded_queue> {
  using Base = TbbQueueBase<T, ::tbb::concurrent_bounded_queue>;
  using Base::queue_;
  using Slot = typename Base::Slot;

 public:
  [[nodiscard]] ptrdiff_t size() const { return queue_.size(); }
  [[nodiscard]] ptrdiff_t capacity() const { return queue_.capacity(); }
  void set_capacity(ptrdiff_t capacity) { queue_.set_capacity(capacity); }
  void abort() { queue_.abort(); }

  void push(const T& item) { emplace(item); }
  void push(T&& item) { emplace(std::move(item)); }

  // NOLINTBEGIN(bugprone-use-after-move): a try_push that fails moves nothing
  template <class... Args>
  void emplace(Args&&... args) {
    Slot slot = Base::pack(std::forward<Args>(args)...);
    if (queue_.try_push(std::move(slot))) return;
    const Detached detached;
    queue_.push(std::move(slot));
  }

  bool try_push(T&& item) {
    Slot slot = Base::pack(std::move(item));
    if (queue_.try_push(std::move(slot))) return true;
    item = Base::unpack(slot);
    return Base::refuse();
  }
  // NOLINTEND(bugprone-use-after-move)

  bool try_push(const T& item) { return try_emplace(item); }

  template <class... Args>
  bool try_emplace(Args&&... args) {
    return queue_.try_push(Base::pack(std::forward<Args>(args)...)) || Base::refuse();
  }

  void pop(T& result) {
    Slot slot{};
    if (!queue_.try_pop(slot)) {
      const Detached detached;
      queue_.pop(slot);
    }
    result = Base::unpack(slot);
  }
};

// An accessor is a spin lock that user code holds across safepoints, so whatever may wait for one
// does so detached.
template <class Map>
class TbbHashMap : public Map {
  using Reader = typename Map::const_accessor;

 public:
  using Map::Map;
  using typename Map::value_type;

  size_t count(const auto& key) const {
    const Detached detached;
    return Map::count(key);
  }

  bool find(Reader& access, const auto& key) const {
    const Detached detached;
    return Map::find(access, key);
  }
  bool find(typename Map::accessor& access, const auto& key) {
    const Detached detached;
    return Map::find(access, key);
  }

  bool erase(auto&& key_or_accessor) {
    const Detached detached;
    return Map::erase(key_or_accessor);
  }

  // The entry is made first, since moving from the field of an object needs an attached thread.
  bool insert(value_type entry) {
    const Detached detached;
    return Map::insert(std::move(entry));
  }
  bool insert(std::derived_from<Reader> auto& access, value_type entry) {
    const Detached detached;
    return Map::insert(access, std::move(entry));
  }
  bool insert(std::derived_from<Reader> auto& access, const typename Map::key_type& key) {
    const Detached detached;
    return Map::insert(access, key);
  }

  template <class First, class... Args>
  bool emplace(First&& first, Args&&... args) {
    if constexpr (std::derived_from<std::remove_cvref_t<First>, Reader>) {
      return insert(first, value_type(std::forward<Args>(args)...));
    } else {
      return insert(value_type(std::forward<First>(first), std::forward<Args>(args)...));
    }
  }
};

}  // namespace ftgc::detail
