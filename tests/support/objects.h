#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <ftgc/ftgc.h>

namespace ftgc::test {

// Counts the objects that it is a member of, and fails the test if one is destroyed twice.
class Witness {
 public:
  Witness() noexcept { total_made.fetch_add(1, std::memory_order_relaxed); }
  ~Witness();
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;

  [[nodiscard]] bool whole() const noexcept { return seal_ == intact; }

  static size_t destroyed() noexcept { return total_destroyed.load(std::memory_order_relaxed); }
  static size_t alive() noexcept {
    return total_made.load(std::memory_order_relaxed) - destroyed();
  }

 private:
  static constexpr uint64_t intact = 0x1ea7'f00d'600d'cafe;

  // Relaxed, so that counting adds no ordering that could hide a race in the engine.
  static inline std::atomic<size_t> total_made = 0;
  static inline std::atomic<size_t> total_destroyed = 0;

  volatile uint64_t seal_ = intact;  // volatile keeps the destructor's store
};

// The smallest object that can form a tree.
struct Pair : Object {
  Ref<Pair> left, right;
  void trace(Tracer& visit) { visit(left, right); }
};

struct Leaf : Object {
  Witness witness;
};

struct Node : Object {
  Ref<Node> next;
  Ref<Object> other;
  Witness witness;
  void trace(Tracer& visit) { visit(next, other); }
};

// Holds any number of references.
struct Bag : Object {
  std::vector<Ref<Object>> items;
  Witness witness;
  void trace(Tracer& visit) { visit(items); }
};

// Does what a test tells it to while it dies.
struct Actor : Object {
  using Script = std::function<void(Actor&)>;

  explicit Actor(Script finalizer = nullptr, Script destructor = nullptr);
  ~Actor();
  void finalize();
  void trace(Tracer& visit) { visit(partner, others); }

  Script on_finalize;
  Script on_destroy;
  Ref<Actor> partner;
  std::vector<Ref<Object>> others;
  Witness witness;
};

// Makes each the partner of the other.
void marry(const Ref<Actor>& a, const Ref<Actor>& b);

// Nodes linked through `next`.
Ref<Node> make_chain(size_t length);
Ref<Node> make_ring(size_t length);
size_t chain_length(const Ref<Node>& head);

// Leaves this many Pairs as cyclic garbage.
void litter(size_t count);

template <class T>
std::vector<Ref<T>> make_many(size_t count) {
  std::vector<Ref<T>> objects(count);
  for (Ref<T>& object : objects) object = make<T>();
  return objects;
}

// References that only raise a count.
template <class T>
std::vector<Ref<Object>> copies(const Ref<T>& object, size_t count) {
  return std::vector<Ref<Object>>(count, object);
}

}  // namespace ftgc::test
