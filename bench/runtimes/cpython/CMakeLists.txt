execute_process(
  COMMAND ${FTGC_CPYTHON} -I -c [[
import sys, sysconfig
if sys.version_info[:2] != (3, 14) or not sysconfig.get_config_var("Py_GIL_DISABLED"):
    sys.exit("it is Python " + sys.version)
print(sys.executable, sysconfig.get_path("include"), sep=";", end="")]]
  OUTPUT_VARIABLE paths
  ERROR_VARIABLE complaint
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "FTGC_CPYTHON must name a free-threaded CPython 3.14, "
                      "and ${FTGC_CPYTHON} is not one: ${complaint} (${status})")
endif()
list(POP_FRONT paths interpreter headers)
if(NOT EXISTS ${headers}/Python.h)
  message(FATAL_ERROR "${FTGC_CPYTHON} is installed without its headers: no ${headers}/Python.h")
endif()

add_library(ftgc_bench_cpython_module MODULE interpreter.cc module.cc node.cc)
target_include_directories(ftgc_bench_cpython_module SYSTEM PRIVATE ${headers})
target_link_libraries(ftgc_bench_cpython_module PRIVATE ftgc_bench_harness)
# Calls into the interpreter go straight through the offset table, and the module's own are direct.
target_compile_options(ftgc_bench_cpython_module PRIVATE -fno-plt)
set_target_properties(ftgc_bench_cpython_module PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
ftgc_worker(ftgc_bench_cpython_module ftgc_bench)

add_executable(ftgc_bench_cpython launcher.cc)
target_compile_features(ftgc_bench_cpython PRIVATE cxx_std_20)
target_compile_definitions(ftgc_bench_cpython PRIVATE FTGC_CPYTHON="${interpreter}")
ftgc_worker(ftgc_bench_cpython bench-cpython)
