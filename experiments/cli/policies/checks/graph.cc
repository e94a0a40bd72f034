#include "experiments/cli/policies/checks/graph.h"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "experiments/cli/policies/checks/churn.h"
#include "experiments/cli/table.h"

namespace cli::checks {

Graph::Graph(uint64_t seed, Size size)
    : size_(size), ledger_(size.threads * size.rounds * size.steps) {
  for (size_t thread = 0; thread < size.threads; ++thread) mutators_.push_back({{seed, thread}});
}

// Vertices refer to the ledger, so none may outlive it.
Graph::~Graph() {
  drop_roots();
  do {
    ftgc::collect();
  } while (!ledger_.take_revived().empty());
}

std::string Graph::exercise() {
  for (size_t round = 1; round <= size_.rounds; ++round) {
    // If every round asked for collections, the policy's own rule would never fire.
    const bool asks = round % 4 == 0 || round == 1;
    on_threads(size_.threads, [&](size_t thread) {
      for (size_t i = 0; i < size_.steps; ++i) step(mutators_[thread], asks);
    });
    check(false);
    if (round == size_.rounds / 2) {
      ftgc::collect();
      check(true);
    }
  }
  return absl::StrFormat("%d objects, %s", ledger_.made.load(),
                         counted(ftgc::stats().collections, "collection"));
}

void Graph::drop_roots() {
  mutators_.clear();
  for (ftgc::AtomicRef<Vertex>& root : shared_roots_) root = nullptr;
}

std::string Graph::left() {
  ledger_.take_revived();
  const size_t count = ledger_.made - ledger_.destroyed;
  return count == 0 ? "" : absl::StrFormat("%d of %d objects", count, ledger_.made.load());
}

void Graph::step(Mutator& mutator, bool asks) {
  bench::Random& random = mutator.random;
  VertexRef& root = mutator.any_root();
  const VertexRef vertex = mutator.any_root();
  const size_t index = random.chance(0.05) ? map_edge : random.below(map_edge);
  ftgc::AtomicRef<Vertex>& shared_root = shared_roots_[random.below(shared_roots_.size())];
  const auto popular_count = [&] { return 128 * (1 + random.below(2)) - 2 + random.below(4); };

  const size_t choice = random.below(4000);
  if (choice < 1200 || !vertex) {
    root = Vertex::make(ledger_, random);
    if (random.chance(0.3)) root->link(index, root);
  } else if (choice < 2200) {
    vertex->link(index, root);
  } else if (choice < 2500) {
    vertex->link(index, nullptr);
  } else if (choice < 3000) {
    if (VertexRef target = vertex->edge(index)) root = std::move(target);
  } else if (choice < 3150) {
    shared_root = vertex;
  } else if (choice < 3300) {
    root = shared_root.load();
  } else if (choice < 3600) {
    vertex->watch(root);
  } else if (choice < 3950) {
    if (VertexRef target = vertex->upgrade()) root = std::move(target);  // it may have been garbage
  } else if (choice < 3960) {
    vertex->echo(popular_count());
  } else if (choice < 3965) {
    mutator.crowd.assign(popular_count(), vertex);
  } else if (choice < 3994 || !asks) {
    const ftgc::Detached detached;
    root.reset();
  } else if (choice < 3997) {
    ftgc::request_collection();
  } else {
    ftgc::notify_idle();
  }
}

std::vector<size_t> Graph::root_ids() const {
  std::vector<size_t> ids;
  for (const Mutator& mutator : mutators_) {
    for (const VertexRef& root : mutator.roots) ids.push_back(Vertex::id_of(root));
    for (const VertexRef& root : mutator.crowd) ids.push_back(Vertex::id_of(root));
  }
  for (const auto& root : shared_roots_) ids.push_back(Vertex::id_of(root.load()));
  return ids;
}

// By the records alone.
std::vector<bool> Graph::reach(std::vector<size_t> pending) const {
  std::vector<bool> reached(ledger_.made);
  while (!pending.empty()) {
    const size_t id = pending.back();
    pending.pop_back();
    if (id == no_vertex || reached[id]) continue;
    reached[id] = true;
    const auto& edges = ledger_.records[id].edges;
    pending.insert(pending.end(), edges.begin(), edges.end());
  }
  return reached;
}

// If `exact`, collect() has just run, and nothing unreachable may be left.
void Graph::check(bool exact) {
  std::vector<VertexRef> revived;
  {
    const ftgc::NoCollect no_collect;
    revived = ledger_.take_revived();
    std::vector<size_t> revived_ids(revived.size());
    std::ranges::transform(revived, revived_ids.begin(), Vertex::id_of);
    const std::vector<bool> spared = reach(revived_ids);
    const std::vector<bool> rooted = reach(root_ids());

    for (size_t id = 0; id < rooted.size(); ++id) {
      Record& record = ledger_.records[id];
      if (!rooted[id] && !spared[id]) {
        expect_of(id, !exact || record.destroyed, "is garbage, and outlived collect()");
        continue;
      }
      expect_of(id, !record.destroyed, "was freed while reachable");
      if (!rooted[id]) record.revived = true;
      expect_of(id, record.revived || !record.mourned, "began to die while reachable");
      for (size_t index = 0; index < degree; ++index) record.address->edge(index);

      const size_t watched = record.watched;
      if (watched != no_vertex && rooted[watched] && !ledger_.records[watched].revived) {
        expect_of(watched, record.address->upgrade() != nullptr,
                  "lost a weak reference while alive");
      }
    }
  }
  Mutator& heir = mutators_.front();
  for (VertexRef& vertex : revived) heir.any_root() = std::move(vertex);
}

}  // namespace cli::checks
