// Weak references as a table, in which to read is to upgrade.
#pragma once

#include "bench/harness/table.h"
#include "bench/workloads/node.h"

namespace bench {

template <Runtime R>
class WeakArray : public KeyedByIndex {
 public:
  using Element = WatchedNode<R>;

  void add(Key /*next*/, const Ref<R, Element>& node) { references_.emplace_back(node); }
  Ref<R, Element> get(Key index) const { return references_[index].lock(); }

 private:
  Vector<R, Weak<R, Element>> references_;
};

}  // namespace bench
