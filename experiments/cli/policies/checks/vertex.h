// The objects of the random graph. Each change to one is also made to its record, in plain
// integers.
#pragma once

#include <ftgc/ftgc.h>

#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "bench/harness/random.h"

namespace cli::checks {

class Vertex;
using VertexRef = ftgc::Ref<Vertex>;

inline constexpr size_t no_vertex = SIZE_MAX;

// A vertex has two plain edges, an AtomicRef, and its value in a WeakKeyMap.
inline constexpr size_t racy_edge = 2;
inline constexpr size_t map_edge = 3;
inline constexpr size_t degree = 4;

struct Record {
  Vertex* address = nullptr;
  std::array<size_t, degree> edges = {no_vertex, no_vertex, no_vertex, no_vertex};
  size_t watched = no_vertex;
  bool revived = false;  // or behind one that was, so it may be both alive and `mourned`
  std::atomic<bool> mourned = false;  // an action or its finalizer has run
  std::atomic<bool> finalized = false;
  std::atomic<bool> destroyed = false;
};

struct Ledger {
  explicit Ledger(size_t most_vertices) : records(most_vertices) {}

  void revive(VertexRef vertex);
  std::vector<VertexRef> take_revived();

  std::vector<Record> records;
  std::atomic<size_t> made = 0;
  std::atomic<size_t> destroyed = 0;
  ftgc::Ref<ftgc::WeakKeyMap<Vertex, Vertex>> map = ftgc::make<ftgc::WeakKeyMap<Vertex, Vertex>>();

 private:
  std::mutex mutex_;  // held across no safepoint
  std::vector<VertexRef> revived_;
};

// Fails the check, unless `holds`.
void expect_of(size_t id, bool holds, const char* otherwise);

class Vertex : public ftgc::Object {
 public:
  // Some have finalizers, of which some revive. A few are large, and a few deferred.
  static VertexRef make(Ledger& ledger, bench::Random& random);
  static size_t id_of(const VertexRef& vertex) { return vertex ? vertex->id_ : no_vertex; }

  explicit Vertex(Ledger& ledger);
  ~Vertex();
  void trace(ftgc::Tracer& visit) { visit(plain_, racy_, watched_, echoes_); }

  // Each fails the check if the heap and the record differ.
  VertexRef edge(size_t index);
  VertexRef upgrade();

  void link(size_t index, const VertexRef& target);
  void watch(const VertexRef& target);

  // Repeats the first edge so many times, which makes its target popular.
  void echo(size_t count);

 protected:
  Record& record() const { return ledger_.records[id_]; }
  Ledger& ledger() const { return ledger_; }
  size_t id() const { return id_; }

 private:
  Ledger& ledger_;
  size_t id_;
  std::array<VertexRef, racy_edge> plain_;
  ftgc::AtomicRef<Vertex> racy_;
  ftgc::Weak<Vertex> watched_;
  std::vector<VertexRef> echoes_;
};

}  // namespace cli::checks
