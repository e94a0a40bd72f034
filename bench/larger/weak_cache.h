// Resources by key, for as long as something else keeps them alive.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <utility>

#include "bench/harness/runtime.h"
#include "bench/workloads/tree.h"

namespace bench::larger {

template <class R>
struct Resource : R::WeakTarget {
  Resource(std::size_t its_key, NodeRef<R> its_parts) : key(its_key), parts(std::move(its_parts)) {}
  void trace(Tracer<R>& visit) { visit(parts); }

  static constexpr std::size_t depth_of(std::size_t key) { return 2 + key % 4; }

  std::size_t key;
  NodeRef<R> parts;
};

// For any number of threads. At most one resource for each key is in use at a time.
template <Runtime R>
class WeakCache {
 public:
  using ResourceRef = Ref<R, Resource<R>>;

  explicit WeakCache(std::size_t keys) : entries_(keys) {}

  ResourceRef find(std::size_t key) {
    Entry& entry = entries_[key];
    const std::lock_guard lock(entry.mutex);
    return entry.lock();
  }

  // Loads it outside the lock, and gives way to a thread that was quicker.
  ResourceRef load(std::size_t key) {
    ResourceRef loaded = make<R, Resource<R>>(key, build_tree<R>(Resource<R>::depth_of(key)));
    Entry& entry = entries_[key];
    const std::lock_guard lock(entry.mutex);
    if (ResourceRef rival = entry.lock()) return rival;
    entry.resource.emplace(loaded);
    return loaded;
  }

 private:
  struct Entry {
    ResourceRef lock() const { return resource ? resource->lock() : ResourceRef(); }

    typename R::Mutex mutex;
    std::optional<Weak<R, Resource<R>>> resource;
  };

  Vector<R, Entry> entries_;
};

}  // namespace bench::larger
