#include "bench/runtimes/cpython/interpreter.h"

#include <algorithm>

#include "bench/harness/clock.h"
#include "bench/runtimes/cpython/ref.h"

namespace bench::cpython {
namespace {

// Borrowed from `sys`, which keeps them to the end.
PyObject* empty_function;
PyObject* root_set;
PyObject* gc_module;

// Written by the one thread that collects, and read between workloads' threads.
Pauses collections;
Clock::time_point collection_start;

PyObject* keep_in_sys(const char* name, PyObject* new_reference) {
  const Ref<PyObject> object = checked(new_reference);
  require(PySys_SetObject(name, object.get()) == 0);
  return object.get();
}

PyObject* on_collection(PyObject* /*self*/, PyObject* arguments) {
  if (PyUnicode_EqualToUTF8(PyTuple_GET_ITEM(arguments, 0), "start")) {
    collection_start = Clock::now();
  } else {
    const std::chrono::nanoseconds elapsed = Clock::now() - collection_start;
    ++collections.count;
    collections.total += elapsed;
    collections.longest = std::max(collections.longest, elapsed);
  }
  Py_RETURN_NONE;
}

}  // namespace

void prepare_interpreter() {
  const Ref<PyObject> globals = checked(PyDict_New());
  empty_function = keep_in_sys(
      "bench_empty", PyRun_String("lambda: None", Py_eval_input, globals.get(), globals.get()));
  // Or every thread that calls it would write to one shared count.
  PyUnstable_Object_EnableDeferredRefcount(empty_function);
  root_set = keep_in_sys("bench_roots", PySet_New(nullptr));
  gc_module = keep_in_sys("bench_gc", PyImport_ImportModule("gc"));

  static PyMethodDef callback = {"on_collection", on_collection, METH_VARARGS, nullptr};
  require(PyList_Append(checked(PyObject_GetAttrString(gc_module, "callbacks")).get(),
                        checked(PyCFunction_New(&callback, nullptr)).get()) == 0);
}

void check_eval_breaker() { checked(PyObject_CallNoArgs(empty_function)); }

PyObject* roots() { return root_set; }

// Not PyGC_Collect, which does nothing while automatic collection is off.
void collect_all() { checked(PyObject_CallMethod(gc_module, "collect", nullptr)); }

Pauses collection_times() { return collections; }

}  // namespace bench::cpython
