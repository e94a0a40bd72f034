// GCBench, after Ellis, Kovac and Boehm: trees built in both orders, beside a tree and an array.
#pragma once

#include <utility>

#include "bench/harness/escape.h"
#include "bench/harness/workload.h"
#include "bench/workloads/tree.h"

namespace bench {

template <Runtime R>
struct GcBench {
  static constexpr std::size_t shallowest = 4;

  struct Branch : R::Object {
    Branch() = default;
    Branch(Ref<R, Branch>&& first, Ref<R, Branch>&& second) noexcept
        : left(std::move(first)), right(std::move(second)) {}
    void trace(Tracer<R>& visit) { visit(left, right); }

    Ref<R, Branch> left;
    Ref<R, Branch> right;
    int ballast[2] = {};
  };

  struct Kept : R::Object {
    void trace(Tracer<R>& visit) { visit(tree); }

    Ref<R, Branch> tree;
    Array<R, double> array;
  };

  static Workload describe() {
    return {.name = "gcbench",
            .about = "GCBench: build trees top-down and bottom-up, beside a tree and an array",
            .unit = "node",
            .parameters = {depth_parameter("depth", 16, shallowest, 24,
                                           "Depth of the tree that stays; the standard run has 16"),
                           size_parameter("doubles", 500'000, 2, 1e9, "Length of the array")},
            .run = run};
  }

  static constexpr std::size_t trees_at(std::size_t depth, std::size_t deepest) {
    return 2 * tree_size(deepest + 2) / tree_size(depth);
  }

  static constexpr std::size_t all_nodes(std::size_t deepest) {
    std::size_t nodes = tree_size(deepest + 2) + tree_size(deepest);
    for (std::size_t depth = shallowest; depth <= deepest; depth += 2) {
      nodes += 2 * trees_at(depth, deepest) * tree_size(depth);
    }
    return nodes;
  }
  static_assert(all_nodes(16) == 15'333'862);

  // Old nodes come to point at new ones.
  static void populate(Branch& branch, std::size_t depth, std::size_t& made) {
    if (depth == 0) return;
    branch.left = make<R, Branch>();
    branch.right = make<R, Branch>();
    made += 2;
    populate(*branch.left, depth - 1, made);
    populate(*branch.right, depth - 1, made);
  }

  static Ref<R, Branch> top_down(std::size_t depth, std::size_t& made) {
    auto root = make<R, Branch>();
    populate(*root, depth, ++made);
    return root;
  }

  static Ref<R, Branch> bottom_up(std::size_t depth, std::size_t& made) {
    ++made;
    if (depth == 0) return make<R, Branch>();
    auto left = bottom_up(depth - 1, made);
    auto right = bottom_up(depth - 1, made);
    return make<R, Branch>(std::move(left), std::move(right));
  }

  // Not inlined, or a conservative collector would find a dead tree in the caller's frame.
  template <auto build>
  [[gnu::noinline]] static void build_and_drop(std::size_t trees, std::size_t depth,
                                               std::size_t& made) {
    for (; trees > 0; --trees) escape(build(depth, made).get());
  }

  static double element(std::size_t index) { return 1 / static_cast<double>(index + 1); }

  static void run(Trial& trial) {
    const std::size_t deepest = trial.whole("depth");
    const std::size_t doubles = trial.whole("doubles");
    const Root<R, Kept> kept(make<R, Kept>());

    std::size_t made = 0;
    trial.time(all_nodes(deepest), [&] {
      build_and_drop<bottom_up>(1, deepest + 2, made);
      kept->tree = top_down(deepest, made);
      kept->array.resize(doubles);
      for (std::size_t i = 0; i < doubles / 2; ++i) kept->array[i] = element(i);
      for (std::size_t depth = shallowest; depth <= deepest; depth += 2) {
        build_and_drop<top_down>(trees_at(depth, deepest), depth, made);
        build_and_drop<bottom_up>(trees_at(depth, deepest), depth, made);
      }
    });

    Trial::expect("nodes made", made, all_nodes(deepest));
    Trial::expect("nodes of the kept tree", count_nodes(kept->tree.get()), tree_size(deepest));
    Trial::expect("the array is whole", kept->array[doubles / 4] == element(doubles / 4));
    trial.expect_live_objects(tree_size(deepest) + 1);
  }
};

}  // namespace bench
