// Weak references as a table, in which to read is to upgrade.
#pragma once

#include <vector>

#include "bench/harness/table.h"

namespace bench {

template <Watching R>
class WeakArray : public KeyedByIndex {
 public:
  static NodeRef<R> make_node() { return R::make_weak_target(); }

  void add(Key /*next*/, const NodeRef<R>& node) { references_.emplace_back(node); }
  NodeRef<R> get(Key index) const { return references_[index].lock(); }

 private:
  std::vector<typename R::Weak> references_;
};

}  // namespace bench
