// The suite's node as a C extension type.
#pragma once

#include <Python.h>

#include <cstddef>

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

void ready_node_types();
std::size_t count_nodes();

}  // namespace bench::cpython
