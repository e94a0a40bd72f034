#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <random>
#include <vector>

#include <ftgc/ftgc.h>

namespace ftgc::test {

// A graph that threads change at random, and a model of it in plain integers to check it against.
class RandomGraph {
 public:
  struct Shape {
    size_t threads = 0;
    size_t steps = 0;         // for each thread in each round
    bool finalizers = false;  // on half of the vertices; some revive their vertex or a neighbour
  };

  RandomGraph(Shape shape, size_t rounds, uint64_t seed);
  ~RandomGraph();

  // Runs one round on new threads.
  void mutate();

  // Collects once. Exactly the vertices that the model reaches must be left, with its edges and
  // its counts.
  void collect_and_check();

  // Drops every root, and collects until revivals have stopped.
  void drain();

 private:
  struct Vertex;
  struct FinalizingVertex;
  class Mutator;

  static constexpr size_t none = SIZE_MAX;
  static constexpr size_t degree = 3;  // the last edge is an AtomicRef

  // The edges and `watched` change together with the vertex, under its lock.
  struct Model {
    std::array<size_t, degree> edges = {none, none, none};
    size_t watched = none;
    Vertex* address = nullptr;
    std::atomic<int> finalized = 0;
    std::atomic<int> destroyed = 0;
    std::atomic<bool> condemned = false;  // its on_death action has run
  };

  using Roots = std::array<Ref<Vertex>, 24>;

  Ref<Vertex> make_vertex(bool finalizing);
  void give_away(Ref<Vertex> vertex);
  Ref<Vertex> take_given();
  std::vector<size_t> expected_counts() const;

  Shape shape_;
  std::mt19937_64 seeds_;
  std::vector<Model> model_;
  std::atomic<size_t> vertices_ = 0;

  std::vector<Roots> roots_;  // of each thread
  std::array<AtomicRef<Vertex>, 4> shared_roots_;
  std::mutex given_mutex_;          // held across no safepoint
  std::vector<Ref<Vertex>> given_;  // revived, or on their way to another thread
};

}  // namespace ftgc::test
