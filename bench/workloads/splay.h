// splay, after Octane: a large live tree whose entries are replaced at a steady rate.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

#include "bench/harness/workload.h"
#include "bench/workloads/splay_tree.h"
#include "bench/workloads/tree.h"

namespace bench {

template <Runtime R>
struct Splay {
  static constexpr std::size_t payload_depth = 5;
  static constexpr std::size_t changes_in_step = 80;

  struct Digits : R::Object {
    Digits() { std::iota(values.begin(), values.end(), 0); }
    std::array<int, 10> values;
  };

  using Spelling = std::array<char, 48>;
  struct Text : R::Object {
    explicit Text(const Spelling& spelling) : letters(spelling) {}
    Spelling letters;
  };

  // A tree of pairs. Each of the lowest holds a Digits and a Text.
  struct Pair : R::Object {
    Pair(Ref<R, typename R::Object> one, Ref<R, typename R::Object> other) noexcept
        : first(std::move(one)), second(std::move(other)) {}
    void trace(Tracer<R>& visit) { visit(first, second); }

    Ref<R, typename R::Object> first;
    Ref<R, typename R::Object> second;
  };
  using Tree = SplayTree<R, Pair>;

  static Workload describe() {
    return {.name = "splay",
            .about = "Octane's splay: each step replaces 80 entries of a tree, with their payloads",
            .unit = "replacement",
            .parameters = {size_parameter("keys", 8000, 1, 1e6, "Keys; the standard run has 8000"),
                           size_parameter("steps", 1000, 1, 1e8, "Steps; each gives one latency")},
            .run = run};
  }

  static Spelling spell(std::uint64_t key) {
    Spelling spelling{};
    std::to_chars(spelling.data(), spelling.data() + spelling.size(), key);
    return spelling;
  }

  static Ref<R, Pair> payload(std::size_t depth, const Spelling& tag) {
    if (depth == 0) return make<R, Pair>(make<R, Digits>(), make<R, Text>(tag));
    auto first = payload(depth - 1, tag);
    auto second = payload(depth - 1, tag);
    return make<R, Pair>(std::move(first), std::move(second));
  }

  static bool is_whole(const Pair& pair, std::size_t depth, const Spelling& tag) {
    if (depth == 0) {
      return downcast<R, Digits>(pair.first)->values.back() == 9 &&
             downcast<R, Text>(pair.second)->letters == tag;
    }
    return is_whole(*downcast<R, Pair>(pair.first), depth - 1, tag) &&
           is_whole(*downcast<R, Pair>(pair.second), depth - 1, tag);
  }

  static std::uint64_t insert_new_key(Tree& tree, Random& random) {
    std::uint64_t key = random.next();
    while (tree.contains(key)) key = random.next();
    tree.insert(key, payload(payload_depth, spell(key)));
    return key;
  }

  static void list_keys(const typename Tree::Entry* entry, std::vector<std::uint64_t>& keys) {
    if (!entry) return;
    list_keys(entry->left.get(), keys);
    Trial::expect("each payload is whole",
                  is_whole(*entry->value, payload_depth, spell(entry->key)));
    keys.push_back(entry->key);
    list_keys(entry->right.get(), keys);
  }

  static void run(Trial& trial) {
    const std::size_t size = trial.whole("keys");
    const std::size_t steps = trial.whole("steps");
    Random random = trial.random();
    const Root<R, Tree> tree(make<R, Tree>());
    for (std::size_t i = 0; i < size; ++i) insert_new_key(*tree.get(), random);

    const auto step = [&] {
      for (std::size_t i = 0; i < changes_in_step; ++i) {
        tree->remove(tree->before(insert_new_key(*tree.get(), random)));
      }
    };
    Histogram latencies;
    trial.time(steps * changes_in_step, [&] {
      for (std::size_t i = 0; i < steps; ++i) latencies.record(time_of(step));
    });
    trial.add_latencies(latencies);

    std::vector<std::uint64_t> keys;
    list_keys(tree->root.get(), keys);
    Trial::expect("keys", keys.size(), size);
    Trial::expect("the keys rise",
                  std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
    trial.expect_live_objects(1 + size * (1 + tree_size(payload_depth + 1)));
  }
};

}  // namespace bench
