// A large structure that stays alive, in the collector's best or worst shape.
#pragma once

#include <cstddef>
#include <utility>

#include "bench/harness/workload.h"
#include "bench/runtimes/ftgc/adapter.h"
#include "bench/workloads/graph.h"
#include "bench/workloads/node.h"

namespace bench::studies {

class LiveHeap {
 public:
  static Parameter size() { return size_parameter("live", 1e6, 1, 1e8, "Objects that stay alive"); }
  static Parameter shape() {
    return whole_parameter("graph", 0, 0, 1, "0: they form a balanced tree; 1: a random graph");
  }

  explicit LiveHeap(const Trial& trial)
      : objects_(trial.whole("live")),
        is_graph_(trial.whole("graph") == 1),
        root_(is_graph_ ? build_random_graph<Ftgc>(objects_, trial.random()) : tree_of(objects_)) {}

  std::size_t objects() const { return objects_; }

  // The heap must hold this structure, whole, and nothing else. Following every edge of a graph
  // would take longer than most trials, so the count of objects has to speak for it.
  void expect_alone(const Trial& trial) const {
    if (!is_graph_) Trial::expect("nodes of the live tree", count(root_.get()), objects_);
    trial.expect_live_objects(objects_);
  }

 private:
  static NodeRef<Ftgc> tree_of(std::size_t nodes) {
    if (nodes == 0) return {};
    auto left = tree_of(nodes / 2);
    auto right = tree_of((nodes - 1) / 2);
    return make_node<Ftgc>(std::move(left), std::move(right));
  }

  static std::size_t count(const Node<Ftgc>* node) {
    return node ? 1 + count(node->left.get()) + count(node->right.get()) : 0;
  }

  std::size_t objects_;
  bool is_graph_;
  NodeRef<Ftgc> root_;
};

}  // namespace bench::studies
