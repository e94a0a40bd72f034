// The object that most small workloads use: two references and nothing else.
#pragma once

#include <utility>

#include "bench/harness/runtime.h"

namespace bench {

template <class R>
struct Node : R::Object {
  Node() = default;
  Node(Ref<R, Node>&& first, Ref<R, Node>&& second) noexcept
      : left(std::move(first)), right(std::move(second)) {}
  void trace(Tracer<R>& visit) { visit(left, right); }

  Ref<R, Node> left;
  Ref<R, Node> right;
};

template <class R>
using NodeRef = Ref<R, Node<R>>;

template <Runtime R>
NodeRef<R> make_node() {
  return make<R, Node<R>>();
}

template <Runtime R>
NodeRef<R> make_node(NodeRef<R> left, NodeRef<R> right) {
  return make<R, Node<R>>(std::move(left), std::move(right));
}

// A type of its own, so that other nodes need no room for weak references.
template <class R>
struct WatchedNode : R::WeakTarget {
  void trace(Tracer<R>& visit) { visit(left, right); }

  NodeRef<R> left;
  NodeRef<R> right;
};

}  // namespace bench
