// What several of the larger workloads need.
#pragma once

#include <cstddef>
#include <type_traits>

#include "bench/harness/runtime.h"
#include "bench/harness/trial.h"

namespace bench::larger {

// The base of an object that a BackRef points at.
template <class R>
using BackRefTarget = std::conditional_t<Collecting<R>, typename R::Object, typename R::WeakTarget>;

// Many references in one object, so that one Root can hold them all.
template <class R, class T>
struct Shelf : R::Object {
  explicit Shelf(std::size_t size) : items(size) {}
  void trace(Tracer<R>& visit) { visit(items); }

  Array<R, T> items;
};

// Once the garbage is gone, so many objects must be left.
template <Runtime R>
void expect_survivors(const Trial& trial, std::size_t objects) {
  if constexpr (Collecting<R>) R::collect();
  trial.expect_live_objects(objects);
}

}  // namespace bench::larger
