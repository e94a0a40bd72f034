#include "experiments/cli/policies/checks/vertex.h"

#include <utility>

#include "experiments/cli/policies/checks/checks.h"
#include "experiments/cli/policies/checks/verdict.h"

namespace cli::checks {
namespace {

struct Finalizing : Vertex {
  using Vertex::Vertex;

  void finalize() {
    expect_of(id(), !record().finalized.exchange(true), "was finalized twice");
    record().mourned = true;
    for (size_t index = 0; index < map_edge; ++index) edge(index);
    if (id() % 16 == 0) ledger().revive(ftgc::ref(this));
    if (id() % 16 == 1) ledger().revive(edge(0));
  }
};

struct Large : Vertex {
  using Vertex::Vertex;
  std::array<std::byte, 40 * kib> padding;
};

}  // namespace

void expect_of(size_t id, bool holds, const char* otherwise) {
  if (!holds) fail("object " + std::to_string(id) + ' ' + otherwise);
}

void Ledger::revive(VertexRef vertex) {
  const std::lock_guard guard(mutex_);
  revived_.push_back(std::move(vertex));
}

std::vector<VertexRef> Ledger::take_revived() {
  const std::lock_guard guard(mutex_);
  return std::exchange(revived_, {});
}

VertexRef Vertex::make(Ledger& ledger, bench::Random& random) {
  VertexRef vertex;
  if (random.chance(0.002)) {
    vertex = ftgc::make<Large>(ledger);
  } else if (random.chance(0.1)) {
    vertex = ftgc::make<Finalizing>(ledger);
  } else {
    vertex = ftgc::make<Vertex>(ledger);
  }
  if (random.chance(0.005)) ftgc::defer_counts(vertex);
  return vertex;
}

Vertex::Vertex(Ledger& ledger) : ledger_(ledger), id_(ledger.made++) { record().address = this; }

Vertex::~Vertex() {
  expect_of(id_, !record().destroyed.exchange(true), "was destroyed twice");
  ++ledger_.destroyed;
}

VertexRef Vertex::edge(size_t index) {
  const ftgc::Lock lock(this);
  VertexRef target = index == map_edge    ? ledger_.map->get(ftgc::ref(this))
                     : index == racy_edge ? racy_.load()
                                          : plain_[index];
  expect_of(id_, id_of(target) == record().edges[index], "lost an edge while it was in use");
  if (target) expect_of(target->id_, !target->record().destroyed, "was freed while reachable");
  return target;
}

VertexRef Vertex::upgrade() {
  const ftgc::Lock lock(this);
  VertexRef target = watched_.lock();
  expect_of(id_, !target || (target->id_ == record().watched && !target->record().destroyed),
            "got a freed object from its weak reference");
  return target;
}

void Vertex::link(size_t index, const VertexRef& target) {
  // These outlast the lock, so that no finalizer runs under it.
  VertexRef old;
  std::vector<VertexRef> old_echoes;

  const ftgc::Lock lock(this);
  old = edge(index);
  record().edges[index] = id_of(target);
  if (index == 0) old_echoes.swap(echoes_);
  if (index < racy_edge) {
    plain_[index] = target;
  } else if (index == racy_edge) {
    racy_ = target;
  } else if (target) {
    ledger_.map->set(ftgc::ref(this), target);
    ftgc::on_death(ftgc::ref(this), [&key = record()] {
      key.mourned = true;
      key.edges[map_edge] = no_vertex;  // revival does not bring the entry back
    });
  } else {
    ledger_.map->erase(ftgc::ref(this));
  }
}

void Vertex::watch(const VertexRef& target) {
  const ftgc::Lock lock(this);
  watched_ = target;
  record().watched = id_of(target);
}

void Vertex::echo(size_t count) {
  const ftgc::Lock lock(this);
  echoes_.assign(count, plain_[0]);
}

}  // namespace cli::checks
