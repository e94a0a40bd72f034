// Rings and random graphs of nodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "bench/harness/random.h"
#include "bench/workloads/node.h"

namespace bench {

// Makes a doubly linked ring and drops it.
template <Runtime R>
void abandon_ring(std::size_t length) {
  const auto first = make_node<R>();
  auto last = first;
  for (std::size_t i = 1; i < length; ++i) {
    Node<R>* previous = last.get();
    last = make_node<R>(std::move(last), {});
    previous->right = last;
  }
  last->right = first;
  first->left = std::move(last);
}

// How many left edges lead from a node back to it.
template <class R>
std::size_t ring_length(const Node<R>* start) {
  std::size_t length = 1;
  for (const Node<R>* node = start->left.get(); node != start; node = node->left.get()) ++length;
  return length;
}

// The left edges form one ring in random order, so any node reaches all. The right edges are
// random.
template <Runtime R>
NodeRef<R> build_random_graph(std::size_t size, Random random) {
  Vector<R, NodeRef<R>> nodes(size);
  std::ranges::generate(nodes, [] { return make_node<R>(); });
  random.shuffle(nodes);
  for (std::size_t i = 0; i < size; ++i) {
    nodes[i]->left = nodes[(i + 1) % size];
    nodes[i]->right = nodes[random.below(size)];
  }
  return nodes.front();
}

}  // namespace bench
