// oneTBB's concurrent hash map as a table, for the runtimes that have none of their own.
#pragma once

#include <oneapi/tbb/concurrent_hash_map.h>

#include <utility>

#include "bench/harness/table.h"

namespace bench {

template <class T, class Reference, template <class> class Allocator>
class ConcurrentDict : public KeyedByIndex {
 public:
  using Element = T;

  Reference get(Key key) const {
    typename Map::const_accessor entry;
    return map_.find(entry, key) ? entry->second : Reference();
  }
  void set(Key key, Reference element) {
    typename Map::accessor entry;
    map_.insert(entry, key);
    std::swap(entry->second, element);  // The old element dies after the unlock.
  }
  void add(Key key, const Reference& element) { map_.insert({key, element}); }
  std::size_t size() const { return map_.size(); }

 private:
  using Map = oneapi::tbb::concurrent_hash_map<Key, Reference, oneapi::tbb::tbb_hash_compare<Key>,
                                               Allocator<std::pair<const Key, Reference>>>;
  Map map_;
};

}  // namespace bench
