// The suite as an extension module with one function, `main(*argv)`.
#include <Python.h>

#include <csignal>
#include <string>
#include <vector>

#include "bench/runtimes/cpython/adapter.h"
#include "bench/suites/containers.h"
#include "bench/suites/headline.h"

namespace bench::cpython {
namespace {

PyObject* run(PyObject* /*module*/, PyObject* const* argv, Py_ssize_t argc) {
  std::vector<std::string> arguments;
  for (PyObject* argument : std::span(argv, static_cast<std::size_t>(argc))) {
    arguments.emplace_back(PyBytes_AsString(checked(PyUnicode_EncodeFSDefault(argument)).get()));
  }
  std::signal(SIGINT, SIG_DFL);  // Nothing here could pass a KeyboardInterrupt on.
  ready_node_types();
  prepare_interpreter();
  return PyLong_FromLong(run_suites<Adapter>(
      {headline_suite<Adapter>(), containers_suite<Adapter>()}, std::move(arguments)));
}

PyMethodDef functions[] = {{"main", _PyCFunction_CAST(run), METH_FASTCALL, nullptr}, {}};

// Without this slot, the import would turn the GIL back on.
PyModuleDef_Slot slots[] = {{Py_mod_gil, Py_MOD_GIL_NOT_USED}, {}};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "ftgc_bench", nullptr, 0, functions, slots, nullptr, nullptr, nullptr};

}  // namespace
}  // namespace bench::cpython

PyMODINIT_FUNC PyInit_ftgc_bench() { return PyModuleDef_Init(&bench::cpython::definition); }
