// A top-down splay tree, after Sleator and Tarjan. Every access rewires old nodes.
#pragma once

#include <cstdint>
#include <utility>

#include "bench/harness/runtime.h"

namespace bench {

template <class R, class Value>
struct SplayTree : R::Object {
  struct Entry : R::Object {
    Entry(std::uint64_t its_key, Ref<R, Value>&& its_value) noexcept
        : key(its_key), value(std::move(its_value)) {}
    void trace(Tracer<R>& visit) { visit(value, left, right); }

    std::uint64_t key;
    Ref<R, Value> value;
    Ref<R, Entry> left;
    Ref<R, Entry> right;
  };
  using Link = Ref<R, Entry>;

  void trace(Tracer<R>& visit) { visit(root); }

  bool contains(std::uint64_t key) {
    splay(key);
    return root && root->key == key;
  }

  // The key must be new.
  void insert(std::uint64_t key, Ref<R, Value> value) {
    auto entry = make<R, Entry>(key, std::move(value));
    splay(key);
    if (root) {
      const auto [near, far] = sides(key < root->key);
      entry.get()->*near = take(root.get()->*near);
      entry.get()->*far = take(root);
    }
    root = take(entry);
  }

  // The key must be present.
  void remove(std::uint64_t key) {
    splay(key);
    Link greater = take(root->right);
    root = take(root->left);
    splay(key);
    (root ? root->right : root) = take(greater);
  }

  // The greatest key below one that is present, or that one if it is the least.
  std::uint64_t before(std::uint64_t key) {
    splay(key);
    const Entry* entry = root->left.get();
    if (!entry) return key;
    while (entry->right) entry = entry->right.get();
    return entry->key;
  }

  Link root;

 private:
  using Side = Link Entry::*;

  static Link take(Link& link) { return std::exchange(link, {}); }

  static std::pair<Side, Side> sides(bool leftwards) {
    return leftwards ? std::pair(&Entry::left, &Entry::right)
                     : std::pair(&Entry::right, &Entry::left);
  }

  // Brings the key, or a neighbour of it, to the root.
  void splay(std::uint64_t key) {
    if (!root) return;
    Link lesser;
    Link greater;
    Link* lesser_end = &lesser;
    Link* greater_end = &greater;
    Link top = take(root);
    while (key != top->key) {
      const bool leftwards = key < top->key;
      const auto [near, far] = sides(leftwards);
      const Entry* const child = (top.get()->*near).get();
      if (child && (leftwards ? key < child->key : key > child->key)) {
        Link risen = take(top.get()->*near);
        top.get()->*near = take(risen.get()->*far);
        risen.get()->*far = take(top);
        top = take(risen);
      }
      if (!(top.get()->*near)) break;
      Link*& end = leftwards ? greater_end : lesser_end;
      *end = take(top);
      end = &(end->get()->*near);
      top = take(*end);
    }
    *lesser_end = take(top->left);
    *greater_end = take(top->right);
    top->left = take(lesser);
    top->right = take(greater);
    root = take(top);
  }
};

}  // namespace bench
