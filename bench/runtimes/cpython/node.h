// The suite's node as a C extension type.
#pragma once

#include <Python.h>

#include <cstddef>
#include <cstdint>

#include "bench/runtimes/cpython/ref.h"

namespace bench::cpython {

struct Node {
  PyObject header;
  Ref<Node> left;
  Ref<Node> right;
};

// A type of its own, so that other nodes do not pay for the list of weak references.
struct WeakTarget {
  Node node;
  PyObject* weak_references;
};

// Static types: an instance of a heap type would count its type too.
extern PyTypeObject node_type;
extern PyTypeObject weak_target_type;

// Tracking in line, as the interpreter does for its own types: the two calls of the public API cost
// a quarter of a node's whole life. `ready_node_types` checks the bit, which is not public.
constexpr std::uint8_t tracked_bit = 1;
inline void track(PyObject* object) { object->ob_gc_bits |= tracked_bit; }
inline void untrack(PyObject* object) { object->ob_gc_bits &= std::uint8_t{0xff ^ tracked_bit}; }

void ready_node_types();
std::size_t count_nodes();

}  // namespace bench::cpython
