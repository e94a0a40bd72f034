// A graph that threads change at random, checked against the records of its vertices.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "experiments/cli/policies/checks/vertex.h"

namespace cli::checks {

class Graph {
 public:
  struct Size {
    size_t threads = 0;
    size_t rounds = 0;
    size_t steps = 0;  // for each thread in each round
  };

  Graph(uint64_t seed, Size size);
  ~Graph();

  // Changes the graph, asks for automatic collections at random, and checks it after each round.
  // Returns a few words on what it saw.
  std::string exercise();

  void drop_roots();

  // "12 of 300 objects", or nothing once all are gone. It drops what finalizers have revived.
  std::string left();

 private:
  struct Mutator {
    bench::Random random;
    std::vector<VertexRef> roots = std::vector<VertexRef>(1024);
    std::vector<VertexRef> crowd = {};  // copies of one reference

    // The first roots change most often, so objects have lives of every length.
    VertexRef& any_root() { return roots[random.below(roots.size() >> random.below(8))]; }
  };

  void step(Mutator& mutator, bool asks);
  std::vector<size_t> root_ids() const;
  std::vector<bool> reach(std::vector<size_t> pending) const;
  void check(bool exact);

  Size size_;
  Ledger ledger_;
  std::vector<Mutator> mutators_;
  std::array<ftgc::AtomicRef<Vertex>, 8> shared_roots_;
};

}  // namespace cli::checks
