// A document: a tree whose elements know their parents, and the length of the text below them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "bench/harness/back_ref.h"
#include "bench/harness/random.h"
#include "bench/larger/common.h"

namespace bench::larger {

template <class R>
struct Text : R::Object {
  explicit Text(std::size_t length) : characters(length, ' ') {}

  Array<R, char> characters;
};

template <class R>
struct Element : BackRefTarget<R> {
  explicit Element(std::size_t count) : elements(count) {}
  void trace(Tracer<R>& visit) { visit(parent, text, children); }

  BackRef<R, Element> parent;
  Ref<R, Text<R>> text;  // in an element without children
  Array<R, Ref<R, Element>> children;
  std::size_t elements;  // this one and all below it
  std::size_t length = 0;
};

template <Runtime R>
Ref<R, Text<R>> random_text(Random& random) {
  return make<R, Text<R>>(1 + random.below(48));
}

template <Runtime R>
Ref<R, Element<R>> build_elements(std::size_t count, Random& random) {
  auto element = make<R, Element<R>>(count);
  std::size_t below = count - 1;
  if (below == 0) {
    element->text = random_text<R>(random);
    element->length = element->text->characters.size();
    return element;
  }
  std::size_t children = std::min(below, 2 + random.below(5));
  element->children.reserve(children);
  for (; children > 0; --children) {
    auto child = build_elements<R>(below / children, random);
    below -= child->elements;
    child->parent = BackRef<R, Element<R>>(element);
    element->length += child->length;
    element->children.push_back(std::move(child));
  }
  return element;
}

// Tells every ancestor that the text below `element` was once `old_length` long.
template <Runtime R>
void propagate_length(const Element<R>& element, std::size_t old_length) {
  for (auto above = element.parent.lock(); above; above = above->parent.lock()) {
    above->length = above->length - old_length + element.length;
  }
}

// Checks every link and cached sum. Gives the number of objects.
template <Runtime R>
std::size_t audit_elements(const Element<R>& element) {
  std::size_t objects = element.text ? 2 : 1;
  std::size_t elements = 1;
  std::size_t length = element.text ? element.text->characters.size() : 0;
  for (const auto& child : element.children) {
    Trial::expect("a child knows its parent", child->parent.lock().get() == &element);
    objects += audit_elements(*child);
    elements += child->elements;
    length += child->length;
  }
  Trial::expect("elements of a section", element.elements, elements);
  Trial::expect("length of a section", element.length, length);
  return objects;
}

}  // namespace bench::larger
