// Complete binary trees, which several workloads build. A lone node has depth 0.
#pragma once

#include <bit>
#include <cstddef>
#include <utility>

#include "bench/harness/runtime.h"

namespace bench {

constexpr std::size_t tree_size(std::size_t depth) { return (std::size_t{2} << depth) - 1; }

// The depth of the largest tree that has at most so many nodes.
constexpr std::size_t tree_depth(std::size_t nodes) { return std::bit_width(nodes + 1) - 2; }

template <Runtime R>
typename R::Ref build_tree(std::size_t depth) {
  if (depth == 0) return R::make();
  auto left = build_tree<R>(depth - 1);
  auto right = build_tree<R>(depth - 1);
  return R::make(std::move(left), std::move(right));
}

template <class Node>
std::size_t count_tree(const Node* node) {
  if (!node->left.get()) return 1;
  return 1 + count_tree(node->left.get()) + count_tree(node->right.get());
}

}  // namespace bench
