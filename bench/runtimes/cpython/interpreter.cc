#include "bench/runtimes/cpython/interpreter.h"

#include "bench/harness/pauses.h"
#include "bench/runtimes/cpython/type.h"

namespace bench::cpython {
namespace {

// Borrowed from `sys`, which keeps them to the end.
PyObject* empty_function;
PyObject* root_set;
PyObject* gc_module;

PauseLog* pause_log;
Clock::time_point collection_start;  // One thread collects at a time.

PyObject* keep_in_sys(const char* name, PyObject* new_reference) {
  const Handle kept = checked(new_reference);
  require(PySys_SetObject(name, kept.object()) == 0);
  return kept.object();
}

PyObject* on_collection(PyObject* /*self*/, PyObject* arguments) {
  if (PyUnicode_EqualToUTF8(PyTuple_GET_ITEM(arguments, 0), "start")) {
    collection_start = Clock::now();
  } else {
    const Period period{collection_start, Clock::now()};
    // The free-threaded collector names a generation too, but always examines everything.
    PyObject* const generation = PyDict_GetItemString(PyTuple_GET_ITEM(arguments, 1), "generation");
    pause_log->add({.period = period, .young = !free_threaded && PyLong_AsLong(generation) == 0});
  }
  Py_RETURN_NONE;
}

void check_tracking() {
  const Handle list = checked(PyList_New(0));
  untrack(list.object());
  require(!PyObject_GC_IsTracked(list.object()));
  track(list.object());
  require(PyObject_GC_IsTracked(list.object()));
}

}  // namespace

void prepare_interpreter(PauseLog& pauses) {
  check_tracking();
  const Handle globals = checked(PyDict_New());
  empty_function = keep_in_sys("bench_empty", PyRun_String("lambda: None", Py_eval_input,
                                                           globals.object(), globals.object()));
  // Or every thread that calls it would write to one shared count.
  PyUnstable_Object_EnableDeferredRefcount(empty_function);
  root_set = keep_in_sys("bench_roots", PySet_New(nullptr));
  gc_module = keep_in_sys("bench_gc", PyImport_ImportModule("gc"));

  // Spares each collection the interpreter's own objects. Without the GIL it would do harm: that
  // collector stops marking from `sys` once anything is frozen.
  if constexpr (!free_threaded) checked(PyObject_CallMethod(gc_module, "freeze", nullptr));

  pause_log = &pauses;
  static PyMethodDef callback = {"on_collection", on_collection, METH_VARARGS, nullptr};
  require(PyList_Append(checked(PyObject_GetAttrString(gc_module, "callbacks")).object(),
                        checked(PyCFunction_New(&callback, nullptr)).object()) == 0);
}

void check_eval_breaker() { checked(PyObject_CallNoArgs(empty_function)); }

PyObject* roots() { return root_set; }

// Not PyGC_Collect, which does nothing while automatic collection is off.
void collect_all() { checked(PyObject_CallMethod(gc_module, "collect", nullptr)); }

}  // namespace bench::cpython
