// A snapshot's graph, rebuilt on a runtime's heap. `ftgc replay` uses it too.
#pragma once

#include <cstddef>

#include "bench/harness/runtime.h"
#include "bench/snapshot/graph.h"

namespace bench::larger {

template <class R>
struct Replicated : R::Object {
  void trace(Tracer<R>& visit) { visit(edges); }

  Array<R, Ref<R, Replicated>> edges;
};

template <Runtime R>
class Replica {
 public:
  using Handle = Ref<R, Replicated<R>>;

  // It makes no object yet. The graph must outlive it.
  Replica(const snapshot::Graph& graph, std::size_t copies) : graph_(&graph), copies_(copies) {
    constexpr std::size_t malloc_bytes = 16;
    snapshot::refuse_if_too_large(
        graph, copies, sizeof(Replicated<R>) + sizeof(Handle) + malloc_bytes, sizeof(Handle));
    handles_.reserve(objects());
  }

  std::size_t objects() const { return graph_->nodes() * copies_; }

  // Makes every object, and holds a handle to each. Gives the number of edges built.
  std::size_t build() {
    std::size_t edges = 0;
    for (std::size_t copy = 0; copy < copies_; ++copy) edges += add_copy();
    return edges;
  }

  const Handle& handle(std::size_t copy, std::size_t node) const {
    return handles_[copy * graph_->nodes() + node];
  }

  void drop_handles() { Vector<R, Handle>().swap(handles_); }

 private:
  std::size_t add_copy() {
    const std::size_t first = handles_.size();
    for (std::size_t node = 0; node < graph_->nodes(); ++node) {
      handles_.push_back(make<R, Replicated<R>>());
    }

    std::size_t built = 0;
    for (std::size_t node = 0; node < graph_->nodes(); ++node) {
      const auto targets = graph_->targets_of(node);
      auto& edges = handles_[first + node]->edges;
      edges.reserve(targets.size());
      for (const std::uint32_t target : targets) edges.push_back(handles_[first + target]);
      built += edges.size();
    }
    return built;
  }

  const snapshot::Graph* graph_;
  std::size_t copies_;
  Vector<R, Handle> handles_;
};

}  // namespace bench::larger
