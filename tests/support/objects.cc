#include "support/objects.h"

#include <utility>

#include <gtest/gtest.h>

namespace ftgc::test {

Witness::~Witness() {
  if (!whole()) ADD_FAILURE() << "an object was destroyed twice, or overwritten";
  seal_ = 0;
  total_destroyed.fetch_add(1, std::memory_order_relaxed);
}

Actor::Actor(Script finalizer, Script destructor)
    : on_finalize(std::move(finalizer)), on_destroy(std::move(destructor)) {}

Actor::~Actor() {
  if (on_destroy) on_destroy(*this);
}

void Actor::finalize() {
  if (on_finalize) on_finalize(*this);
}

void marry(const Ref<Actor>& a, const Ref<Actor>& b) {
  a->partner = b;
  b->partner = a;
}

Ref<Node> make_chain(size_t length) {
  Ref<Node> head;
  for (size_t i = 0; i < length; ++i) {
    Ref<Node> node = make<Node>();
    node->next = std::move(head);
    head = std::move(node);
  }
  return head;
}

Ref<Node> make_ring(size_t length) {
  Ref<Node> head = make_chain(length);
  Node* last = head.get();
  while (last->next) last = last->next.get();
  last->next = head;
  return head;
}

size_t chain_length(const Ref<Node>& head) {
  size_t length = 0;
  for (const Node* node = head.get(); node != nullptr && node->witness.whole();) {
    ++length;
    node = node->next == head ? nullptr : node->next.get();
  }
  return length;
}

void litter(size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const Ref<Pair> pair = make<Pair>();
    pair->left = pair;
  }
}

}  // namespace ftgc::test
