// The worker as an extension module with one function, `main(*argv)`, which ends the process.
#include <Python.h>

#include <csignal>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include "bench/harness/driver.h"
#include "bench/harness/pauses.h"
#include "bench/runtimes/cpython/adapter.h"
#include "bench/suites/suites.h"

namespace bench::cpython {
namespace {

std::string configuration() {
  const std::string version = Py_GetVersion();
  return "CPython " + version.substr(0, version.find(' ')) +
         (free_threaded ? ", free-threaded, with long-lived objects reachable from sys"
                        : ", with the GIL, and its own objects frozen") +
         ". It is driven through its C API, with static types, no bytecode in the loop, and gc's "
         "default thresholds.";
}

PyObject* run(PyObject* /*module*/, PyObject* const* argv, Py_ssize_t argc) {
  std::vector<Handle> encoded;
  std::vector<const char*> arguments;
  for (PyObject* argument : std::span(argv, static_cast<std::size_t>(argc))) {
    encoded.push_back(checked(PyUnicode_EncodeFSDefault(argument)));
    arguments.push_back(PyBytes_AsString(encoded.back().object()));
  }
  std::signal(SIGINT, SIG_DFL);  // Nothing here could pass a KeyboardInterrupt on.
  PauseLog pauses;
  prepare_interpreter(pauses);
  // The interpreter is not finalized, because oneTBB's threads keep their states to the end.
  std::_Exit(drive({.runtime = std::string(CPython::name),
                    .configuration = configuration(),
                    .probes = {.pauses = &pauses, .live_objects = live_objects},
                    .workloads = portable_suites()},
                   arguments));
}

PyMethodDef functions[] = {{"main", _PyCFunction_CAST(run), METH_FASTCALL, nullptr}, {}};

// Without this slot, the import would turn the GIL back on.
PyModuleDef_Slot slots[] = {{Py_mod_gil, Py_MOD_GIL_NOT_USED}, {}};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "ftgc_bench", nullptr, 0, functions, slots, nullptr, nullptr, nullptr};

}  // namespace
}  // namespace bench::cpython

PyMODINIT_FUNC PyInit_ftgc_bench() { return PyModuleDef_Init(&bench::cpython::definition); }
