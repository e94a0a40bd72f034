// A graph that all threads walk, rewire and renew at once, without locks of their own.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "bench/harness/threads.h"
#include "bench/harness/workload.h"
#include "bench/larger/common.h"

namespace bench::larger {

// Whichever vertex an edge leads to, its colour follows from that of the source. So the colours of
// a walk are known beforehand, however the threads interleave.
inline constexpr std::size_t colours = 64;
inline constexpr std::size_t degree = 2;
constexpr std::size_t colour_after(std::size_t colour, std::size_t edge) {
  return (colour * degree + edge + 1) % colours;
}

template <class R>
struct Vertex;

// With its vertex it makes a cycle, so only a collector frees either.
template <class R>
struct Label : R::Object {
  explicit Label(Ref<R, Vertex<R>> its_vertex) : vertex(std::move(its_vertex)) {}
  void trace(Tracer<R>& visit) { visit(vertex); }

  Ref<R, Vertex<R>> vertex;
};

template <class R>
struct Vertex : R::Object {
  explicit Vertex(std::size_t its_colour) : colour(static_cast<std::uint32_t>(its_colour)) {}
  void trace(Tracer<R>& visit) { visit(edges, label); }

  std::array<AtomicRef<R, Vertex>, degree> edges;
  Ref<R, Label<R>> label;
  std::uint32_t colour;
  bool audited = false;
};

template <Collecting R>
struct SharedGraph {
  using VertexRef = Ref<R, Vertex<R>>;
  using Index = Shelf<R, AtomicRef<R, Vertex<R>>>;  // place i has the colour i % colours

  static Workload describe() {
    return {.name = "shared_graph",
            .about = "Walk one graph on all threads, rewiring edges and replacing vertices",
            .unit = "walk",
            .threads = Threads::any,
            .parameters = {size_parameter("vertices", 5e4, colours, 1e8, "Vertices in the index"),
                           size_parameter("walks", 6e5, 1, 1e10, "Walks, on all threads together"),
                           whole_parameter("hops", 4, 0, 64, "Edges that each follows"),
                           real_parameter(
                               "writes", 50, 0, 100,
                               "Percent of walks that then rewire an edge and replace a vertex")},
            .run = run};
  }

  static void run(Trial& trial) {
    const Root<R, Index> index(make<R, Index>(trial.whole("vertices") / colours * colours));
    fill(*index.get(), trial.random(trial.threads()));
    const std::size_t walks = trial.whole("walks");
    const std::size_t hops = trial.whole("hops");
    const double writes = trial.real("writes") / 100;

    const std::size_t right = time_threads<R>(trial, walks, [&](Seat seat) {
      Random random = trial.random(seat.index);
      std::size_t count = 0;
      for (std::size_t left = seat.share_of(walks); left > 0; --left) {
        if (walk(*index.get(), hops, writes, random)) ++count;
        if (left % 256 == 0) R::safepoint();
      }
      return count;
    });

    Trial::expect("walks that ended on the right colour", right, walks);
    expect_survivors<R>(trial, 1 + 2 * audit(*index.get()));
  }

 private:
  static VertexRef make_vertex(std::size_t colour) {
    VertexRef vertex = make<R, Vertex<R>>(colour);
    vertex->label = make<R, Label<R>>(vertex);
    return vertex;
  }

  static void rewire(Vertex<R>& vertex, std::size_t edge, Index& index, Random& random) {
    const std::size_t row = random.below(index.items.size() / colours);
    vertex.edges[edge].store(index.items[row * colours + colour_after(vertex.colour, edge)].load());
  }

  static void wire(Vertex<R>& vertex, Index& index, Random& random) {
    for (std::size_t edge = 0; edge < degree; ++edge) rewire(vertex, edge, index, random);
  }

  static void fill(Index& index, Random random) {
    for (std::size_t place = 0; place < index.items.size(); ++place) {
      index.items[place].store(make_vertex(place % colours));
    }
    for (auto& item : index.items) wire(*item.load(), index, random);
  }

  static bool walk(Index& index, std::size_t hops, double writes, Random& random) {
    const std::size_t start = random.below(index.items.size());
    VertexRef vertex = index.items[start].load();
    std::size_t colour = start % colours;
    for (std::uint64_t turns = random.next(); hops > 0; --hops, turns /= degree) {
      vertex = vertex->edges[turns % degree].load();
      colour = colour_after(colour, turns % degree);
    }
    if (random.chance(writes)) {
      rewire(*vertex, random.below(degree), index, random);
      replace(index, start, random);
    }
    return vertex->colour == colour;
  }

  // The old vertex lives while edges lead to it. Its own edges are renewed as it leaves the index,
  // or it would keep ever older vertices alive.
  static void replace(Index& index, std::size_t place, Random& random) {
    VertexRef fresh = make_vertex(place % colours);
    wire(*fresh, index, random);
    wire(*index.items[place].exchange(std::move(fresh)), index, random);
  }

  // Checks every vertex that can be reached, and counts them.
  static std::size_t audit(Index& index) {
    std::vector<Vertex<R>*> reached;
    const auto reach = [&](const VertexRef& vertex, std::size_t colour) {
      Trial::expect("colour of a vertex", vertex->colour, colour);
      if (!std::exchange(vertex->audited, true)) reached.push_back(vertex.get());
    };
    for (std::size_t place = 0; place < index.items.size(); ++place) {
      reach(index.items[place].load(), place % colours);
    }
    for (std::size_t done = 0; done < reached.size();) {
      Vertex<R>& vertex = *reached[done++];
      Trial::expect("a label knows its vertex", vertex.label->vertex.get() == &vertex);
      for (std::size_t edge = 0; edge < degree; ++edge) {
        reach(vertex.edges[edge].load(), colour_after(vertex.colour, edge));
      }
    }
    return reached.size();
  }
};

}  // namespace bench::larger
