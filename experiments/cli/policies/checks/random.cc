// The checks on a random graph.
#include <latch>

#include "experiments/cli/policies/checks/batch.h"
#include "experiments/cli/policies/checks/churn.h"
#include "experiments/cli/policies/checks/graph.h"

namespace cli::checks {
namespace {

// The graph is small, and the policy's own rule should fire among the requests.
void collect_often() { ftgc::configure({.min_growth = 128 * kib}); }

}  // namespace

std::string live_objects(const Terms& terms) {
  collect_often();
  return Graph(terms.seed, {.threads = 1, .rounds = 40, .steps = 10'000}).exercise();
}

std::string threads(const Terms& terms) {
  collect_often();
  return Graph(terms.seed, {.threads = many_threads, .rounds = 8, .steps = 5000}).exercise();
}

std::string random_garbage(const Terms& terms) {
  Graph graph(terms.seed, {.threads = 1, .rounds = 10, .steps = 10'000});
  graph.exercise();
  graph.drop_roots();

  // Garbage that is revived dies again later, perhaps in turn with more behind it.
  return await_freeing(terms, [&] { return graph.left(); });
}

std::string thread_garbage(const Terms& terms) {
  Graph graph(terms.seed, {.threads = many_threads, .rounds = 2, .steps = 5000});
  graph.exercise();

  Batch batch("sleeping thread's", {terms.seed, 0});
  std::latch built(1);
  std::latch finished(1);
  const ftgc::Thread sleeper([&] {
    for (int i = 0; i < 2000; ++i) batch.hold(batch.make_ring(3));
    const ftgc::Detached detached;
    built.count_down();
    finished.wait();
  });
  {
    const ftgc::Detached detached;
    built.wait();
  }
  batch.drop();
  graph.drop_roots();

  const auto left = [&] {
    const std::string vertices = graph.left();
    return vertices.empty() ? batch.left() : vertices;
  };
  const std::string seen = await_freeing(terms, left, many_threads);
  finished.count_down();
  return seen;
}

}  // namespace cli::checks
