// Binary trees, which several workloads build. A lone node has depth 0.
#pragma once

#include <bit>
#include <cstddef>
#include <utility>

#include "bench/workloads/node.h"

namespace bench {

constexpr std::size_t tree_size(std::size_t depth) { return (std::size_t{2} << depth) - 1; }

// The depth of the largest tree that has at most so many nodes.
constexpr std::size_t tree_depth(std::size_t nodes) { return std::bit_width(nodes + 1) - 2; }

template <Runtime R>
NodeRef<R> build_tree(std::size_t depth) {
  if (depth == 0) return make_node<R>();
  auto left = build_tree<R>(depth - 1);
  auto right = build_tree<R>(depth - 1);
  return make_node<R>(std::move(left), std::move(right));
}

// For a complete tree.
template <class R>
std::size_t count_tree(const Node<R>* node) {
  if (!node->left) return 1;
  return 1 + count_tree(node->left.get()) + count_tree(node->right.get());
}

// A balanced tree of exactly so many nodes. Null for none.
template <Runtime R>
NodeRef<R> build_sized_tree(std::size_t nodes) {
  if (nodes == 0) return {};
  auto left = build_sized_tree<R>(nodes / 2);
  auto right = build_sized_tree<R>((nodes - 1) / 2);
  return make_node<R>(std::move(left), std::move(right));
}

// For a tree of any shape.
template <class N>
std::size_t count_nodes(const N* node) {
  return node ? 1 + count_nodes(node->left.get()) + count_nodes(node->right.get()) : 0;
}

// Not inlined, or a conservative collector would find the dead tree in the caller's frame.
template <Runtime R>
[[gnu::noinline]] std::size_t build_and_count(std::size_t depth) {
  return count_tree(build_tree<R>(depth).get());
}

}  // namespace bench
