// ftgc's containers as tables.
#pragma once

#include <ftgc/ftgc.h>

#include <cstddef>
#include <utility>

#include "bench/harness/table.h"

namespace bench {

// What lists and maps spell alike.
template <class Container, class Key>
class FtgcTable {
 public:
  auto get(const Key& key) const { return container_->get(key); }
  auto* peek(const ftgc::Borrow& scope, const Key& key) const
    requires requires(Container container) { container.peek(scope, key); }
  {
    return container_->peek(scope, key);
  }
  void set(const Key& key, auto&& node) {
    container_->set(key, std::forward<decltype(node)>(node));
  }
  std::size_t size() const { return container_->size(); }

 protected:
  Container& container() const { return *container_; }

 private:
  ftgc::Ref<Container> container_ = ftgc::make<Container>();
};

template <class T>
struct FtgcList : FtgcTable<ftgc::List<T>, std::size_t>, KeyedByIndex {
  using Element = T;

  void add(Key /*next*/, const ftgc::Ref<T>& node) { this->container().push_back(node); }
  void for_each(auto visit) const {
    for (const auto& node : this->container()) visit(node.get());
  }
};

template <class Map, class T, auto make_key>
struct FtgcMap : FtgcTable<Map, typename Map::key_type> {
  using Element = T;
  using Key = typename Map::key_type;
  static Key key(std::size_t index) { return make_key(index); }

  void add(const Key& key, const auto& node) { this->set(key, node); }
  void for_each(auto visit) const {
    for (const auto& entry : this->container()) visit(entry.second.get());
  }
};

inline ftgc::Ref<ftgc::Str> interned_key(std::size_t index) {
  return ftgc::intern(key_text(index));
}

}  // namespace bench
