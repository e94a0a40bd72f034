#include "collector/random_graph.h"

#include "support/support.h"

namespace ftgc::test {

struct RandomGraph::Vertex : Object {
  Vertex(RandomGraph& owner, size_t number) : graph(owner), id(number) { model().address = this; }
  ~Vertex() { ++model().destroyed; }
  void trace(Tracer& visit) { visit(plain, racy, watched); }

  [[nodiscard]] Model& model() const { return graph.model_[id]; }
  static size_t id_of(const Ref<Vertex>& vertex) { return vertex ? vertex->id : none; }

  [[nodiscard]] Ref<Vertex> edge(size_t index) const {
    if (index == plain.size()) return racy.load();
    const Lock lock(this);
    return plain[index];
  }

  // Returns the old target, so that it is dropped outside the lock.
  Ref<Vertex> link(size_t index, Ref<Vertex> target) {
    const Lock lock(this);
    model().edges[index] = id_of(target);
    if (index == plain.size()) return racy.exchange(std::move(target));
    return std::exchange(plain[index], std::move(target));
  }

  void expect_whole() const {
    const Lock lock(this);
    EXPECT_EQ(model().destroyed, 0) << "vertex " << id;
    for (size_t i = 0; i < degree; ++i) {
      EXPECT_EQ(id_of(edge(i)), model().edges[i]) << "edge " << i << " of vertex " << id;
    }
  }

  RandomGraph& graph;
  size_t id;
  std::array<Ref<Vertex>, degree - 1> plain;
  AtomicRef<Vertex> racy;
  Weak<Vertex> watched;
  Witness witness;
};

struct RandomGraph::FinalizingVertex : Vertex {
  using Vertex::Vertex;

  void finalize() {
    EXPECT_EQ(++model().finalized, 1) << "vertex " << id;
    expect_whole();
    if (id % 16 == 0) graph.give_away(ref(this));
    if (id % 16 == 1) graph.give_away(edge(0));
  }
};

class RandomGraph::Mutator {
 public:
  Mutator(RandomGraph& graph, Roots& roots, uint64_t seed)
      : graph_(graph), roots_(roots), random_(seed) {}

  void step() {
    Ref<Vertex>& root = any_of(roots_);
    const Ref<Vertex> vertex = any_of(roots_);
    const size_t choice = below(1000);
    if (choice < 200 || !vertex) {
      root = graph_.make_vertex(graph_.shape_.finalizers && below(2) == 0);
    } else if (choice < 520) {
      vertex->link(below(degree), root);
    } else if (choice < 600) {
      vertex->link(below(degree), nullptr);
    } else if (choice < 720) {
      root = vertex->edge(below(degree));
    } else if (choice < 760) {
      any_of(graph_.shared_roots_) = vertex;
    } else if (choice < 810) {
      root = any_of(graph_.shared_roots_).load();
    } else if (choice < 840) {
      graph_.give_away(std::move(root));
    } else if (choice < 900) {
      root = graph_.take_given();
    } else if (choice < 940) {
      watch(*vertex, root);
    } else if (choice < 980) {
      root = upgrade(*vertex);
    } else if (choice < 990) {
      vertex->expect_whole();
    } else if (choice < 999) {
      const Detached detached;
      root.reset();
    } else {
      collect();
    }
  }

 private:
  size_t below(size_t bound) { return random_() % bound; }

  template <class T, size_t size>
  T& any_of(std::array<T, size>& items) {
    return items[below(size)];
  }

  static void watch(Vertex& watcher, const Ref<Vertex>& target) {
    if (!target) return;
    on_death(target, [&model = target->model()] { model.condemned = true; });
    const Lock lock(&watcher);
    watcher.watched = target;
    watcher.model().watched = target->id;
  }

  static Ref<Vertex> upgrade(const Vertex& watcher) {
    const Lock lock(&watcher);
    return watcher.watched.lock();
  }

  RandomGraph& graph_;
  Roots& roots_;
  std::mt19937_64 random_;
};

RandomGraph::RandomGraph(Shape shape, size_t rounds, uint64_t seed)
    : shape_(shape),
      seeds_(seed),
      model_(rounds * shape.threads * shape.steps),
      roots_(shape.threads) {}

// Vertices refer to the model, so none may outlive it.
RandomGraph::~RandomGraph() { drain(); }

void RandomGraph::mutate() {
  const uint64_t seed = seeds_();
  in_parallel(shape_.threads, [&](size_t thread) {
    Mutator mutator(*this, roots_[thread], seed + thread);
    for (size_t i = 0; i < shape_.steps; ++i) mutator.step();
  });
}

void RandomGraph::collect_and_check() {
  collect();
  const std::vector<size_t> counts = expected_counts();
  for (size_t id = 0; id < counts.size(); ++id) {
    const Model& model = model_[id];
    ASSERT_EQ(model.destroyed, counts[id] == 0 ? 1 : 0) << "vertex " << id;
    if (counts[id] == 0) continue;

    model.address->expect_whole();
    const Ref<Vertex> vertex = ref(model.address);
    ASSERT_EQ(refcount(vertex) - 1, counts[id]) << "vertex " << id;
    if (model.watched == none) continue;

    // A target that was revived may have been watched before or after, so either answer is right.
    const size_t upgraded = Vertex::id_of(vertex->watched.lock());
    if (!model_[model.watched].condemned) {
      ASSERT_EQ(upgraded, model.watched) << "vertex " << id;
    } else if (counts[model.watched] == 0) {
      ASSERT_EQ(upgraded, none) << "vertex " << id;
    }
  }
}

void RandomGraph::drain() {
  roots_.assign(shape_.threads, {});
  for (AtomicRef<Vertex>& root : shared_roots_) root = nullptr;
  do {
    while (!given_.empty()) take_given();
    collect();
  } while (!given_.empty());
}

Ref<RandomGraph::Vertex> RandomGraph::make_vertex(bool finalizing) {
  const size_t id = vertices_.fetch_add(1, std::memory_order_relaxed);
  return finalizing ? make<FinalizingVertex>(*this, id) : make<Vertex>(*this, id);
}

void RandomGraph::give_away(Ref<Vertex> vertex) {
  const std::lock_guard guard(given_mutex_);
  given_.push_back(std::move(vertex));
}

Ref<RandomGraph::Vertex> RandomGraph::take_given() {
  const std::lock_guard guard(given_mutex_);
  if (given_.empty()) return nullptr;
  Ref<Vertex> vertex = std::move(given_.back());
  given_.pop_back();
  return vertex;
}

// For each vertex, its references from roots and from the vertices that they reach.
std::vector<size_t> RandomGraph::expected_counts() const {
  std::vector<size_t> pending;
  for (const Roots& roots : roots_) {
    for (const Ref<Vertex>& root : roots) pending.push_back(Vertex::id_of(root));
  }
  for (const AtomicRef<Vertex>& root : shared_roots_) pending.push_back(Vertex::id_of(root.load()));
  for (const Ref<Vertex>& root : given_) pending.push_back(Vertex::id_of(root));

  std::vector<size_t> counts(vertices_);
  while (!pending.empty()) {
    const size_t id = pending.back();
    pending.pop_back();
    if (id == none || counts[id]++ > 0) continue;
    pending.insert(pending.end(), model_[id].edges.begin(), model_[id].edges.end());
  }
  return counts;
}

}  // namespace ftgc::test
