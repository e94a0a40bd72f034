#include "bench/runtimes/cpython/node.h"

#include <memory>

namespace bench::cpython {
namespace {

Node* as_node(PyObject* object) { return reinterpret_cast<Node*>(object); }

int traverse(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(as_node(self)->left.object());
  Py_VISIT(as_node(self)->right.object());
  return 0;
}

int clear(PyObject* self) {
  as_node(self)->left = {};
  as_node(self)->right = {};
  return 0;
}

// The interpreter bounds the depth of nested deallocations by itself.
template <bool has_weak_references>
void deallocate(PyObject* self) {
  untrack(self);
  if constexpr (has_weak_references) PyObject_ClearWeakRefs(self);
  std::destroy_at(as_node(self));
  PyObject_GC_Del(self);
}

void ready(PyTypeObject& type, const char* name, Py_ssize_t size, destructor deallocator) {
  const PyVarObject static_header[] = {PyVarObject_HEAD_INIT(nullptr, 0)};
  type.ob_base = static_header[0];
  type.tp_name = name;
  type.tp_basicsize = size;
  type.tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC;
  type.tp_dealloc = deallocator;
  type.tp_traverse = traverse;
  type.tp_clear = clear;
  require(PyType_Ready(&type) == 0);
}

}  // namespace

PyTypeObject node_type;
PyTypeObject weak_target_type;

void ready_node_types() {
  ready(node_type, "Node", sizeof(Node), deallocate<false>);
  weak_target_type.tp_weaklistoffset = offsetof(WeakTarget, weak_references);
  ready(weak_target_type, "WeakTarget", sizeof(WeakTarget), deallocate<true>);

  const Ref<PyObject> tracked = checked(PyList_New(0));
  untrack(tracked.get());
  require(!PyObject_GC_IsTracked(tracked.get()));
  track(tracked.get());
  require(PyObject_GC_IsTracked(tracked.get()));
}

std::size_t count_nodes() {
  std::size_t count = 0;
  PyUnstable_GC_VisitObjects(
      [](PyObject* object, void* total) {
        if (Py_TYPE(object)->tp_traverse == traverse) ++*static_cast<std::size_t*>(total);
        return 1;  // carry on
      },
      &count);
  return count;
}

}  // namespace bench::cpython
