// A C extension type for each of a workload's types.
#pragma once

#include <Python.h>

#include <concepts>
#include <memory>
#include <utility>

#include "bench/runtimes/cpython/threads.h"
#include "bench/runtimes/cpython/tracer.h"

namespace bench::cpython {

struct Object {};

// A base of its own, so that other objects do not pay for the list of weak references.
struct WeakTarget : Object {
  PyObject* weak_references = nullptr;
};

// In line where it is one bit, as the interpreter does for its own types: the two calls of the
// public API cost a quarter of a node's whole life. `prepare_interpreter` checks the bit.
#ifdef Py_GIL_DISABLED
inline void track(PyObject* object) { object->ob_gc_bits |= 1; }
inline void untrack(PyObject* object) { object->ob_gc_bits &= 0xfe; }
#else
inline void track(PyObject* object) { PyObject_GC_Track(object); }
inline void untrack(PyObject* object) { PyObject_GC_UnTrack(object); }
#endif

template <class T>
class Type {
 public:
  template <class... Arguments>
  [[gnu::always_inline]] static Ref<T> make(Arguments&&... arguments) {
    static_assert(alignof(T) <= 16 && sizeof(PyObject) % 16 == 0);
    PyObject* const object =
        traced ? PyObject_GC_New(PyObject, type) : PyObject_New(PyObject, type);
    if (object == nullptr) throw std::bad_alloc();
    try {
      new (body_of<T>(object)) T(std::forward<Arguments>(arguments)...);
    } catch (...) {
      release(object);
      throw;
    }
    if constexpr (traced) track(object);
    ++tally.made;
    return Ref<T>::adopt(body_of<T>(object));
  }

 private:
  static constexpr bool traced = requires(T& body, Tracer& visit) { body.trace(visit); };
  static constexpr bool watched = std::derived_from<T, WeakTarget>;

  static void release(PyObject* self) { traced ? PyObject_GC_Del(self) : PyObject_Free(self); }

  // The interpreter bounds the depth of nested deallocations by itself.
  static void deallocate(PyObject* self) {
    if constexpr (traced) untrack(self);
    if constexpr (watched) PyObject_ClearWeakRefs(self);
    ++tally.freed;
    std::destroy_at(body_of<T>(self));
    release(self);
  }

  static int trace(PyObject* self, Tracer tracer) {
    body_of<T>(self)->trace(tracer);
    return tracer.result();
  }

  // Static, because an instance of a heap type would count its type too.
  static PyTypeObject* ready() {
    static PyTypeObject storage{};
    const PyVarObject static_header[] = {PyVarObject_HEAD_INIT(nullptr, 0)};
    storage.ob_base = static_header[0];
    storage.tp_name = "bench.Object";
    storage.tp_basicsize = sizeof(PyObject) + sizeof(T);
    storage.tp_flags = Py_TPFLAGS_DEFAULT;
    storage.tp_dealloc = deallocate;
    if constexpr (watched) storage.tp_weaklistoffset = sizeof(PyObject);
    if constexpr (traced) {
      storage.tp_flags |= Py_TPFLAGS_HAVE_GC;
      storage.tp_traverse = [](PyObject* self, visitproc visit, void* argument) {
        return trace(self, {visit, argument});
      };
      storage.tp_clear = [](PyObject* self) { return trace(self, {}); };
    }
    require(PyType_Ready(&storage) == 0);
    return &storage;
  }

  // Set while the module is loaded, by the importing thread, which is attached.
  static inline PyTypeObject* const type = ready();
};

}  // namespace bench::cpython
